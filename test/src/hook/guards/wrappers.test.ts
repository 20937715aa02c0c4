import { expect, test } from "vitest";
import { createGuardedProject, lines } from "./guarded-project.ts";
import { judgeShell, summarize } from "./judge.ts";

const { main } = createGuardedProject();
const verdictOf = async (command) => summarize(await judgeShell(command, main.root));

const WRAPPERS = lines(`
  rtk
  rtk -v
  rtk proxy
  mise exec --
  mise x node@22 python --
  mise exec node --
  uv run
  uv run --with pre-commit
  uv run --unheard-of value
  poetry run
  bundle exec
  dotenv -e .env --
  dotenv -e .env
  npx dotenv-cli -e .env --
  dotenvx run -f .env --
  op run --
  op run --env-file=.env -- env A=1
  doppler run -p app -c dev --
  aws-vault exec dev --
  direnv exec .
  nix develop -c
  conda run -n node
  fnm exec --using=22
  strace -f -o /dev/null
  cmd /c
  ./scripts/with-env.sh
  bash scripts/with-env.sh
  node scripts/with-env.js
  pnpm
  yarn exec
  $RUNNER
  never-heard-of
  never-heard-of --level 3 go
  first second -- third
`);

test.each(WRAPPERS)("%s hides no command", async (wrapper) => {
  expect(await verdictOf(`${wrapper} git push --force`)).toEqual(["blocked destructive-git"]);
  expect(await verdictOf(`${wrapper} /usr/bin/git commit -n`)).toEqual(["blocked hook-bypass"]);
  expect(await verdictOf(`HUSKY=0 ${wrapper} git commit`)).toEqual(["blocked hook-bypass"]);
  expect(await verdictOf(`${wrapper} npx guardlint approve a.ts`)).toEqual(["blocked self-mod"]);
  expect(await verdictOf(`${wrapper} git commit -m "git push --force"`)).toEqual([]);
  expect(await verdictOf(`${wrapper} echo git push --force`)).toEqual([]);
  expect(await verdictOf(`${wrapper} git rm --cached lefthook.yml`)).toEqual([]);
});

test.each(
  lines(String.raw`
    rtk rm -rf .husky
    never-heard-of rm lefthook.yml
    never-heard-of run --quiet mv lefthook.yml old.yml
    never-heard-of -- tee eslint.config.js
    never-heard-of sed -i d eslint.config.js
    mise exec --cd .husky -- rm pre-commit
    never-heard-of HUSKY=0 git commit
    never-heard-of --env=HUSKY=0 git commit
    never-heard-of bash -c 'git commit -n'
    nix-shell -p git --run 'git commit -n'
    su dev -c 'cd src && git commit -n'
    fish -c 'git commit -n'
    nodemon --exec 'git commit -n'
    concurrently -n a,b 'vite' 'git commit -n'
    tmux new-session -d 'git commit -n'
    dotenv -v HUSKY=0 git commit
    rtk err 'git commit -n'
    yarn exec 'git commit -n'
  `),
)("blocks %s", async (command) => {
  expect(await verdictOf(command)).toEqual([expect.stringMatching(/^blocked/)]);
});

test.each(
  lines(String.raw`
    echo git push --force
    printf '%s\n' git push --force
    grep -r git push --force
    man git push --force
    tldr git commit -n
    which git commit -n
    type git commit -n
    rtk grep git commit -n
    never-heard-of grep git commit -n
    never-heard-of --level 3 grep -r git commit -n
    never-heard-of run man git commit -n
    never-heard-of --title 'git push --force'
    never-heard-of 'git push --force'
    never-heard-of -c 'note: never git push --force'
    never-heard-of env rm .claude/settings.local.json.key
    claude -p git push --force
    gh issue create --title git commit -n
    guardlint explain git push --force
    ssh prod git push --force
    docker exec app rm -rf .husky
    aws s3 rm --recursive .husky
    terraform state rm aws_s3_bucket.logs
    brew install git lefthook
    uv pip install pre-commit lefthook.yml
    vitest run test/git commit -n
    rtk npm i -D husky uninstall
  `),
)("passes %s", async (command) => {
  expect(await verdictOf(command)).toEqual([]);
});
