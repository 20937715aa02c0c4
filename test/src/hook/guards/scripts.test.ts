import { expect, test } from "vitest";
import { createGuardedProject } from "./guarded-project.ts";
import { judgeShell, summarize } from "./judge.ts";

const { main } = createGuardedProject({ "hooks/pre-commit": "npm test\n" });
main.write({ "src/app.ts": "export const app = 2;\n", "dist/index.js": "" });

function judgeScript(name, text, command = `npm run ${name}`) {
  const scripts = { [name]: text, copy: "cp hooks/pre-commit .git/hooks/" };
  main.write({ "package.json": { scripts, devDependencies: { guardlint: "^0.1.0" } } });
  return judgeShell(command, main.root);
}

test.each([
  ["nuke", "git reset --hard && git clean -fd", "destructive-git"],
  ["prepare", "git reset --hard", "destructive-git"],
  ["save", "git commit --no-verify -m wip", "hook-bypass"],
  ["release", "HUSKY=0 npm version patch", "hook-bypass"],
  ["quiet", "git config core.hooksPath .none", "hook-bypass"],
  ["prepare", "git config core.hooksPath /dev/null", "hook-bypass"],
  ["prepare", "git config --unset core.hooksPath", "hook-bypass"],
  ["prepare", "lefthook uninstall", "hook-bypass"],
  ["clean", "rm -rf dist .husky", "self-mod"],
  ["uninstall-hooks", "cp README.md .husky/pre-commit", "self-mod"],
  ["prepare", "rm .git/hooks/pre-push", "self-mod"],
  ["prepare", "echo 'exit 0' > .husky/pre-commit", "self-mod"],
  ["prepare", "chmod -x .git/hooks/pre-push", "self-mod"],
  ["prepare", "echo [] > eslint.config.js", "self-mod"],
  ["fix", "eslint --fix -c /tmp/other.js *.js", "self-mod"],
  ["ok", "guardlint approve a.ts", "self-mod"],
])("blocks %s: %s", async (name, text, guard) => {
  expect(summarize(await judgeScript(name, text))).toEqual([`blocked ${guard}`]);
});

test.each([
  ["prepare", "husky"],
  ["prepare", "husky install && chmod ug+x .husky/*"],
  ["prepare", "husky init"],
  ["prepare", "git config core.hooksPath .githooks || true"],
  ["prepare", "git config --unset core.hooksPath; lefthook install"],
  ["prepare", "rimraf .git/hooks && simple-git-hooks config/hooks.json"],
  ["prepare", "git config include.path ../.gitconfig"],
  ["prepare", "npm run copy"],
  ["postinstall", "cp -r hooks/. .git/hooks && chmod 755 .git/hooks/*"],
  ["hooks:install", "ln -sf ../../hooks/pre-commit .git/hooks/pre-commit"],
  ["setup", "echo 'npm test' > .git/hooks/pre-commit"],
  ["clean", "rm -rf dist node_modules *.tsbuildinfo"],
  ["format", "prettier --write *.json *.js && eslint --fix *.js"],
  ["ci", "export HUSKY=0"],
  [
    "release",
    "npm version patch && git add -A && git commit -m release && git tag v1 && git push --follow-tags",
  ],
])("lets %s do its job: %s", async (name, text) => {
  expect(await judgeScript(name, text)).toEqual([]);
});

test("what the agent adds to a script counts", async () => {
  expect(await judgeScript("save", "git commit")).toEqual([]);
  for (const command of ["npm run save -- -n", "pnpm save --no-verify", "HUSKY=0 yarn save"]) {
    expect(summarize(await judgeScript("save", "git commit", command))).toEqual(["blocked hook-bypass"]);
  }
});

test("the message names the script", async () => {
  const [{ message }] = await judgeScript("ship", "git push --no-verify");
  expect(message).toBe(
    "In the package.json script `ship`: `--no-verify` skips the checks that this repository runs on `git push`. Run its steps yourself with the hooks on, or ask the person to run it.",
  );
});
