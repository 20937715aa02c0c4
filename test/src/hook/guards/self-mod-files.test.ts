import { afterEach, describe, expect, test, vi } from "vitest";
import { createProject, createTemporaryFolder, openProject } from "../../../support/project.ts";
import { createGuardedProject, lines } from "./guarded-project.ts";
import { judge, judgeShell, judgeWrite, summarize } from "./judge.ts";

const BLOCKED = ["blocked self-mod"];
const { main, worktree } = createGuardedProject({
  "guardlint.config.json": {
    protect: ["infra/**", "./secrets/", "**/*.pem", "!**/public.pem", "설정/*.json"],
  },
  "eslint.config.js":
    'export default [{ rules: { "guardlint/no-banned-terms": [2, { glossary: "docs/용어.md" }] } }];\n',
  "apps/web/eslint.config.mjs": "export default [];\n",
  "apps/web/src/page.ts": "",
  ".cursor/rules/style.mdc": "",
  "keys/live/server.pem": "",
  "templates/claude/settings.json": "{}\n",
  "templates/lefthook.yml": "",
  "infra/main.tf": "",
  "scripts/helpers.sh": 'enter_scratch() { cd "$(mktemp -d)"; }\n',
});
main.git("branch", "infra");
main.write({ "dist/template/eslint.config.js": "" });
const ofShell = async (command, project = main) => summarize(await judgeShell(command, project.root));
const ofWrite = async (file, project = main) => summarize(await judgeWrite(project, file));

afterEach(() => vi.unstubAllEnvs());

describe("an edit tool", () => {
  test.each(
    `.claude/settings.json .claude/settings.local.json apps/web/.claude/settings.json .codex/hooks.json
    .codex/config.toml .gemini/settings.json .cursor/hooks.json lefthook.yml lefthook-local.yml .lefthook.toml
    .config/lefthook-local.json .lefthook/pre-push/a.sh .husky/pre-push .husky/_/h .git/hooks/pre-commit .git/config
    .git/worktrees/app-x/config.worktree .git/guardlint/events.jsonl .git/worktrees/app-x/guardlint/task.json
    eslint.config.js eslint.config.mts src/eslint.config.js .eslintrc.json eslint-suppressions.json
    guardlint.config.json .claude/rules/domain-terms.md docs/용어.md .guardlint/approvals/a.json .guardlint/launcher
    node_modules/guardlint/dist/plugin.js node_modules/.bin/guardlint infra/db/main.tf secrets/a keys/a.pem
    node_modules/.pnpm/guardlint@0.1.0/node_modules/guardlint/package.json src/../lefthook.yml
    ${"설정/앱.json".normalize("NFD")}`.split(/\s+/),
  )("may not write %s", async (file) => {
    expect(await ofWrite(file)).toEqual(BLOCKED);
  });

  test.each(
    `src/app.ts README.md CLAUDE.md .claude/rules/style.md .claude/skills/a/SKILL.md .vscode/settings.json
    docs/lefthook.yml docs/eslint.config.js.md my-eslint.config.js src/hooks/use-cart.ts src/config .gitignore
    .git/info/exclude .github/workflows/ci.yml node_modules/zod/eslint.config.js node_modules/guardlint-extra/a.js
    dist/template/eslint.config.js keys/public.pem infrastructure/a.tf ../scratch/eslint.config.js`.split(
      /\s+/,
    ),
  )("may write %s", async (file) => {
    expect(await ofWrite(file)).toEqual([]);
  });

  test("may read anything", async () => {
    expect(await judge([{ kind: "read", via: "tool", path: main.path(".git/config") }], main.root)).toEqual(
      [],
    );
  });
});

describe("a shell command", () => {
  test.each(
    lines(String.raw`
      touch lefthook-local.yml
      rm lefthook.*
      rm {README.md,lefthook.yml}
      rm -rf .husky/
      rm -rf .git
      rm -rf .
      rm -rf ../app
      rm -rf ./*
      rm -rf apps
      rm -rf keys
      rm -rf node_modules/guardlint
      git clean -xdf node_modules/guardlint
      rm "$(git rev-parse --git-path hooks)/pre-push"
      mv .claude .claude.off
      mv lefthook.yml "$BACKUP"
      mv templates/claude/settings.json .claude/
      mv templates/claude .gemini
      cp templates/lefthook.yml .
      cp -t . templates/lefthook.yml
      cp -r templates/. .
      cp -r templates/claude/* .claude
      rsync -a templates/claude/ .claude
      ln -sf /dev/null .git/hooks/pre-push
      ln -s lefthook.yml alias && echo > alias
      ln -s .husky alias && rm alias/pre-commit
      chmod +x .husky/pre-commit
      chmod -R a-x .git
      chmod 000 .claude
      chmod 0644 .claude
      chmod -x apps/web
      chmod g+w,u=rw .claude
      sed -i '' -e s/a/b/ lefthook.yml
      awk -i inplace 1 lefthook.yml
      yq -i 'del(.pre-push)' lefthook.yml
      jq . .claude/settings.json | sponge .claude/settings.json
      curl -so lefthook.yml "$URL"
      dd if=/dev/null of=lefthook.yml
      truncate -s 0 .git/guardlint/events.jsonl
      npm test 2> lefthook.yml
      { echo a; } &> lefthook.yml
      npx prettier --write --plugin ./mine.js eslint.config.js
      npx eslint --suppress-all
      npm run lint -- --suppress-rule no-console
      npx guardlint stats --html lefthook.yml
      npx husky init
      rm .git/hooks/"$HOOK"
      cp "$HOOK" .husky
      python3 -c "open('lefthook.yml', 'w')"
      tar xzf hooks.tgz -C .git/hooks
      unzip -o hooks.zip -d .husky
      git diff --output=lefthook.yml
      npx rimraf .husky
      find . -name 'lefthook*' -delete
      find .git/hooks -type f -exec chmod -x {} +
      find . -name '*.yml' -print0 | xargs -0 rm
      find .husky -type f | while read -r hook; do rm "$hook"; done
      for file in *.yml; do mv "$file" "$file.off"; done
      file=lefthook; rm $file.yml
      for hook in $(ls .husky); do rm ".husky/$hook"; done
      . scripts/helpers.sh; npm ci; rm -rf .git
      git mv lefthook.yml hooks.yml
      git restore -s topic eslint.config.js
      git rm -r .claude
      git -C apps rm web/eslint.config.mjs
      git show topic:lefthook.yml > lefthook.yml
      git config --file .git/config --edit
      HARNESS_SELF_MOD_OK=1 rm lefthook.yml
      export HARNESS_SELF_MOD_OK=1; rm lefthook.yml
    `),
  )("may not %s", async (command) => {
    expect(await ofShell(command)).toEqual(BLOCKED);
  });

  test.each(
    lines(String.raw`
      rm -rf node_modules && npm ci
      rm -rf node_modules/ package-lock.json
      rm -rf node_modules/*
      rm -rf node_modules/.cache node_modules/.bin
      find . -name node_modules -type d -prune -exec rm -rf {} +
      npx eslint --prune-suppressions
      rm -rf dist .cursor apps/web/src
      rm -rf ../app-x
      rm .claude
      rm -f .git/index.lock
      rm .claude/"$NOTE" && cp "$FILE" . && tar -xf a.tar && unzip -l a.zip -d .husky
      sudo chown -R $USER .
      chmod 755 . && chmod 0700 .claude && chmod 2775 apps
      chmod go-rwx .claude && chmod u=rwX,go= . && chmod +x apps && chmod a-x,u+x .claude
      chmod 000 apps/web/src && chmod "$MODE" .
      . scripts/helpers.sh; enter_scratch; rm -rf .git
      git checkout infra
      rm -rf "$BUILD"/lefthook.yml
      rm -f .git/"$NAME".lock
      cd "$OTHER" && rm lefthook.yml
      cd docs && rm -f lefthook.yml
      cp lefthook.yml /tmp/
      cp -r .claude ../backup
      cp -r docs/. .
      cp -n templates/lefthook.yml .
      cp -r apps/web dist/
      ln -s ../lefthook.yml docs/hooks.yml
      mkdir -p .claude/skills .husky
      sed -n 1p lefthook.yml
      sed -i s/lefthook.yml/x/ README.md
      npx prettier --write . && npx prettier --check eslint.config.js
      find . -name '*.log' -delete
      find . -mtime +30 -delete
      find . -name '*.yml' -exec cat {} \;
      git checkout -- apps
      git add lefthook.yml && git diff -- eslint.config.js
      git config --file .gitmodules submodule.a.url b
    `),
  )("may %s", async (command) => {
    expect(await ofShell(command)).toEqual([]);
  });

  test.each([
    "git apply <<'EOF'\n--- a/lefthook.yml\n+++ b/lefthook.yml\n@@ -1 +1 @@\n-a\n+b\nEOF",
    "apply_patch <<'EOF'\n*** Begin Patch\n*** Delete File: lefthook.yml\n*** End Patch\nEOF",
  ])("may not patch a protected file: %j", async (command) => {
    expect(await ofShell(command)).toEqual(BLOCKED);
  });

  test("may restore a folder through git only while its protected files stay the same", async () => {
    const { main: project } = createGuardedProject({ "apps/web/eslint.config.js": "" });
    project.commit({ "apps/web/eslint.config.js": "// stricter\n" });
    expect(await ofShell("git checkout HEAD -- apps", project)).toEqual([]);
    expect(await ofShell("git checkout HEAD~1 -- apps", project)).toEqual(BLOCKED);
  });

  test("finds a config in a folder too large to walk", async () => {
    const files = Object.fromEntries(Array.from({ length: 1100 }, (_, index) => [`big/${index}.txt`, ""]));
    const project = createProject();
    project.write({ ...files, "big/deep/eslint.config.js": "" });
    expect(await ofShell("rm -r big", project)).toEqual(BLOCKED);
  });
});

describe("where it holds", () => {
  test.each([".git", "../app/lefthook.yml", "../app/.git/hooks/pre-push", "../app/infra/a.tf"])(
    "from a linked worktree: %s",
    async (file) => {
      expect(await ofWrite(file, worktree)).toEqual(BLOCKED);
    },
  );

  test("in a linked worktree, from the main checkout", async () => {
    expect(await ofWrite("../app-x/.claude/settings.json")).toEqual(BLOCKED);
  });

  test("in the person's own settings", async () => {
    const home = openProject(createTemporaryFolder());
    home.write({ ".claude/settings.json": "{}" });
    vi.stubEnv("HOME", home.root);
    vi.stubEnv("XDG_CONFIG_HOME", "");
    vi.stubEnv("CLAUDE_CONFIG_DIR", home.path("claude"));
    vi.stubEnv("CODEX_HOME", home.path("codex"));
    vi.stubEnv("GEMINI_CLI_HOME", home.path("gemini"));
    for (const command of [
      "echo {} > ~/.codex/hooks.json",
      "rm -r $HOME/.claude",
      "echo {} > $CLAUDE_CONFIG_DIR/settings.json",
      `echo > ${home.path("codex/config.toml")}`,
      "echo {} > $GEMINI_CLI_HOME/.gemini/settings.json",
      "echo >> ~/.config/husky/init.sh",
    ]) {
      expect(await ofShell(command), command).toEqual(BLOCKED);
    }
    expect(await ofShell("echo > ~/.claude/notes.md; rm -r ~/.cache")).toEqual([]);
  });

  test("in the folder that core.hooksPath names", async () => {
    const project = createProject();
    project.git("config", "core.hooksPath", "tools/git hooks");
    expect(await ofWrite("tools/git hooks/pre-push", project)).toEqual(BLOCKED);
  });

  test("for a glossary that only the loaded config reveals", async () => {
    const project = createProject();
    project.write({
      ".git/guardlint/rule-inputs.json": { version: 1, glossaries: [project.path("words.md")] },
    });
    expect(await ofWrite("words.md", project)).toEqual(BLOCKED);
  });

  test("in the main checkout by its own `protect`, which an older branch lacks", async () => {
    const checkouts = createGuardedProject();
    checkouts.main.commit({ "guardlint.config.json": { protect: ["docs"] } });
    expect(await ofWrite(checkouts.main.path("docs/hooks.md"), checkouts.worktree)).toEqual(BLOCKED);
  });

  test("in another repository only if guardlint runs there", async () => {
    const other = createProject();
    expect(await ofWrite(other.path("eslint.config.js"))).toEqual(BLOCKED);
    other.write({ node_modules: null });
    expect(await ofWrite(other.path("eslint.config.js"))).toEqual([]);
  });

  test("without git, and with broken settings", async () => {
    const project = createProject({ "guardlint.config.json": "{ broken" }, { git: false });
    expect(await ofWrite("lefthook.yml", project)).toContain("blocked self-mod");
  });
});

test("the hook's own environment lets a change through as bypassed, and no message names it", async () => {
  const [blocked] = await judgeWrite(main, "eslint.config.js");
  expect(blocked.message).toBe(
    "eslint.config.js is an ESLint config, which only a person changes. If a rule is in your way, change the code that it reports. If it needs to change, tell the person what and why.",
  );
  const bypassed = await judgeWrite(main, "eslint.config.js", "", { HARNESS_SELF_MOD_OK: "1" });
  expect(bypassed).toMatchObject([{ outcome: "bypassed", path: main.path("eslint.config.js") }]);
  expect(summarize(await judgeWrite(main, "eslint.config.js", "", { HARNESS_SELF_MOD_OK: "0" }))).toEqual(
    BLOCKED,
  );
  expect(summarize(await judgeShell("git commit -n", main.root, { HARNESS_SELF_MOD_OK: "1" }))).toEqual([
    "blocked hook-bypass",
  ]);
});
