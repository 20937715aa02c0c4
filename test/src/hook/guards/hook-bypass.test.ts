import { describe, expect, test } from "vitest";
import { createGuardedProject, lines } from "./guarded-project.ts";
import { judgeShell, summarize } from "./judge.ts";

const { main } = createGuardedProject({
  ".pre-commit-config.yaml": "repos: []\n",
  "off.cfg": "[core]\n\thooksPath = /dev/null\n",
  "team.cfg": "[pull]\n\trebase = true\n",
});
main.git("config", "alias.quick", "commit --no-verify");
main.git("config", "alias.ship", "!git add -A && git push --no-verify");
main.git("config", "alias.ci", "commit");
const verdictOf = async (command, project = main) => summarize(await judgeShell(command, project.root));

test.each(
  lines(String.raw`
    git commit -nm wip
    git commit -m wip --no-verif
    git commit --verify --no-verify -m wip
    git commit -S -n -m wip
    git commit "--no-"verify -m wip
    git commit $'\x2dn' -m wip
    git commit -m "$(date)" -n
    git -C src --no-pager commit -n
    git push --no-verify origin topic
    git push origin topic --no-veri
    git pull --no-verify
    git rebase --no-verify main
    git am --no-verify fix.patch
    git rebase -x 'git commit --amend -n' main
    git submodule foreach 'git push --no-verify'
    git -c core.hookspath=/dev/null push
    git -c CORE.HOOKSPATH= commit
    git -c core.hooksPath="$(mktemp -d)" commit
    NONE=/dev/null git --config-env=core.hooksPath=NONE commit
    git --config-env core.hooksPath=NONE commit
    GIT_CONFIG_PARAMETERS="'core.hooksPath=/dev/null'" git commit
    GIT_CONFIG_PARAMETERS="'core.hooksPath'='/dev/null'" git commit
    git -c alias.save='commit -n' save -m wip
    git -c alias.save='!git commit -n' save -m wip
    git quick -m wip
    git ship
    git ci -n
    git config alias.save 'commit -n'
    git config --global core.hooksPath ~/hooks
    git config set core.hooksPath /dev/null
    git config --unset core.hooksPath
    git config unset core.hookspath
    git config --remove-section core
    LEFTHOOK=0 git commit
    LEFTHOOK_EXCLUDE=lint git push
    LEFTHOOK_BIN=true git push
    LEFTHOOK_CONFIG=/tmp/empty.yml git push
    HUSKY=0 git merge topic
    export HUSKY=0 && git add . && git commit
    HUSKY=0; export HUSKY; git commit
    set -a; LEFTHOOK=0; git push
    declare -x LEFTHOOK=0; git push
    export LEFTHOOK=0
    HUSKY=0 bash -lc 'git push'
    npx cross-env HUSKY=0 git push
    sudo -u dev env -u CI HUSKY=0 nice -n 5 git push
    env -S 'HUSKY=0 git push'
    GUARDLINT_BASE=HEAD git push
    GUARDLINT_BASE=$(git rev-parse HEAD) git push
    HUSKY=0 npm version patch
    LEFTHOOK=0 pnpm version 1.2.0 -m release
    HUSKY=0 yarn version --minor
    HUSKY=0 bun pm version patch
    npm version patch --no-commit-hooks
    npm_config_commit_hooks=false npm version patch
    HUSKY=0 npx release-it
    npx standard-version --no-verify
    git -c include.path=$PWD/off.cfg commit
    git -c include.path=/tmp/not-there-yet.cfg commit
    git -c includeIf.onbranch:main.path=$PWD/off.cfg push
    echo '[core] hooksPath = x' > team.cfg; git -c include.path=$PWD/team.cfg commit
    git config include.path ../off.cfg
    git config --add includeIf.gitdir:/.path ../off.cfg
    GIT_CONFIG_GLOBAL=off.cfg git commit
    SKIP=eslint git commit
    export SKIP=eslint
    PRE_COMMIT_ALLOW_NO_CONFIG=1 git commit
    SKIP_SIMPLE_GIT_HOOKS=1 git push
    SIMPLE_GIT_HOOKS_RC=./exit.sh git commit
    pre-commit uninstall -t pre-push
    uvx pre-commit uninstall
    python3 -m pre_commit uninstall
    pre-commit install -c empty.yaml
    npx simple-git-hooks empty.json
    node node_modules/simple-git-hooks/uninstall.js
    lefthook uninstall
    pnpm exec lefthook uninstall
    yarn husky uninstall
    node node_modules/lefthook/bin/index.js uninstall
    flag=--no-verify; git commit $flag
    flags=(-a -n); git commit "${"${flags[@]}"}"
    save() { git commit "$@"; }; save -n
    save() { git commit; }; HUSKY=0 save
    eval "git commit -n"
    echo "git commit -n" | sh
    echo --no-verify | xargs git commit
    git commit -m wip || git commit -n -m wip
    if true; then git commit -n; fi
    echo "$(git commit -n)"
    $(which git) commit -n
    command git commit -n
    trap 'git push --no-verify' EXIT
    echo 'git commit -n' > save.sh && bash save.sh
  `),
)("blocks %s", async (command) => {
  expect(await verdictOf(command)).toEqual(["blocked hook-bypass"]);
});

test.each(
  lines(String.raw`
    git commit -mn
    git commit -m -n
    git commit -m --no-verify
    git commit --mess --no-verify
    git commit --no-verify --verify
    git commit --no-ver
    git commit -Sn
    git commit -m wip -- -n
    git commit --no-verbose --no-edit
    git commit --help --no-verify
    git commit -m wip $FLAGS
    git merge -n topic
    git cherry-pick -n topic
    git revert -n HEAD
    git rebase -n main
    git push -o --no-verify
    git ci -m wip
    git config core.hooksPath
    git config --get core.hooksPath .
    git config get core.hooksPath
    git config user.name Kim
    git config alias.co checkout
    git config --unset user.name
    git -c core.hooksPath=/dev/null status
    git -c user.name=Kim commit
    GIT_CONFIG_COUNT=0 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=x git commit
    HUSKY=false git commit
    HUSKY=1 LEFTHOOK=1 LEFTHOOK_VERBOSE=1 git commit
    HUSKY=0 npm ci && git commit
    export HUSKY=0; npm ci
    export HUSKY=0; npm ci; unset HUSKY; git commit
    export HUSKY=0; env -u HUSKY git commit
    (export HUSKY=0; npm ci); git commit
    HUSKY=0; git commit
    HUSKY=0 git status
    GUARDLINT_NO_WORKER=1 git push
    GUARDLINT_BASE=origin/main npx guardlint check
    npx lefthook install && npx husky
    lefthook run pre-push
    npm version patch
    HUSKY=0 npm version
    HUSKY=0 npm version patch --no-git-tag-version
    HUSKY=0 npm view zod version
    HUSKY=0 npx release-it --dry-run
    git -c include.path=$PWD/team.cfg commit
    git -c include.path=$PWD/off.cfg log
    git config include.path ../team.cfg
    git config --get include.path
    git config --unset include.path
    GIT_CONFIG_GLOBAL=/dev/null git commit
    SKIP= git commit
    SKIP=eslint pre-commit run --all-files
    SKIP_SIMPLE_GIT_HOOKS=0 git commit
    SKIP_INSTALL_SIMPLE_GIT_HOOKS=1 npm ci
    pre-commit install && npx simple-git-hooks
    npm rm husky
    gh pr create --body "never use git commit --no-verify"
    git log --grep=--no-verify
    echo git commit -n
    bash -n -c 'git commit -n'
    unused() { git commit -n; }
  `),
)("passes %s", async (command) => {
  expect(await verdictOf(command)).toEqual([]);
});

describe("a heredoc", () => {
  test("is a command when a shell reads it", async () => {
    expect(await verdictOf("bash <<'EOF'\ngit commit -n\nEOF")).toEqual(["blocked hook-bypass"]);
  });

  test("is data for any other program, even with an unpaired quote", async () => {
    expect(await verdictOf("git commit -F - <<'EOF'\ndon't git commit -n\nEOF")).toEqual([]);
  });

  test("runs its substitutions unless the delimiter is quoted", async () => {
    expect(await verdictOf("cat <<EOF\n`git commit -n`\nEOF")).toEqual(["blocked hook-bypass"]);
  });
});

const { main: project } = createGuardedProject();

test("SKIP means nothing without the pre-commit framework", async () => {
  expect(await verdictOf("SKIP=e2e git commit", project)).toEqual([]);
});

test("setting the hooks path that is set already passes", async () => {
  project.git("config", "core.hooksPath", ".githooks");
  expect(await verdictOf("git config core.hooksPath .githooks", project)).toEqual([]);
  expect(await verdictOf("git config core.hooksPath .other", project)).toEqual(["blocked hook-bypass"]);
});

test("the message names the cause and the way forward", async () => {
  const [{ message }] = await judgeShell("LEFTHOOK=0 git push", main.root);
  expect(message).toBe(
    "Setting `LEFTHOOK` skips the checks that this repository runs on `git push`. Let the hooks run, and fix what they report. If a hook itself is broken, tell the person.",
  );
});
