import { expect, it } from "vitest";
import { createAlwaysPassesTest } from "../../../../src/workflow/ledger/always-passes.ts";
import { createTemporaryFolder, openProject } from "../../../support/project.ts";

const project = openProject(createTemporaryFolder());
const scripts = { test: "vitest run", e2e: "echo later", check: "npm run e2e", loop: "npm run loop" };
project.write({ "package.json": { scripts: { ...scripts, build: "true", prebuild: "tsc" } } });
const alwaysPasses = createAlwaysPassesTest(project.root);

it.each([
  "true",
  ":",
  "/bin/true",
  "exit",
  "exit 0",
  "echo ok",
  "# by hand",
  "ls -la",
  "! false",
  "[ 1 = 1 ]",
  "test 1 -eq 1",
  "CI=1 env true",
  "cd app && echo done",
  "npm test || true",
  "npm test || :",
  "npm test || exit 0",
  "npm test > test.log 2>&1 || echo failed",
  "npm test && echo ok || echo no",
  "npm test; true",
  "npm test; echo $?",
  "npm test; exit 0",
  "exit 0; npm test",
  "true || npm test",
  "npm test &",
  "npm test | tee test.log",
  "npm test 2>&1 | tail -n 20",
  "npm test | cat",
  "(npm test || true) && { echo a; }",
  "if npm test; then echo ok; else echo no; fi",
  'echo "$(npm test)"',
  "sh -c 'npm test || true'",
  'node -e "process.exit(0)"',
  "node -e ''",
  "npm run e2e",
  "pnpm check",
])("`%s` cannot fail", (action) => {
  expect(alwaysPasses(action)).toBe(true);
});

it.each([
  "npm test",
  "false",
  "exit 1",
  "test -f a.ts",
  '[ -n "$A" ]',
  "[ a = b ]",
  "ls dist",
  "cat dist/a.js",
  "! grep -r TODO src",
  "out=$(npm test)",
  'echo "${TOKEN:?}"',
  "npm test && echo ok",
  "true && npm test",
  "rm -rf dist || true; npm test",
  "(npm run lint || true) && npm test",
  "npm test || exit",
  "npm test || { echo no; exit 1; }",
  "npm test; code=$?; echo done; exit $code",
  "npm test | grep passed",
  "set -e; npm test; echo ok",
  "set -euo pipefail; npm test | tee test.log",
  "bash -o pipefail -c 'npm test | tee test.log'",
  "sh -ec 'npm test; echo ok'",
  "if grep -q a b; then exit 1; fi",
  "for f in a b; do test -f $f || exit 1; done; echo ok",
  'node -e "process.exit(1)"',
  "node -e \"require('./a')\"",
  "npm run build",
  "npm run loop",
  "npm run e2e -w app",
  "cd app && npm run e2e",
  "echo 'unclosed",
])("`%s` can fail", (action) => {
  expect(alwaysPasses(action)).toBe(false);
});
