import { afterAll, expect, test, vi } from "vitest";
import { createTemporaryFolder } from "../../../support/project.ts";
import { createGuardedProject, lines } from "./guarded-project.ts";
import { judgeShell, judgeWrite, summarize } from "./judge.ts";

vi.mock(import("../../../../src/platform/git/run.ts"), { spy: true });
const run = await import("../../../../src/platform/git/run.ts");

const { main, worktree } = createGuardedProject({ "dist/index.js": "" });
vi.stubEnv("PATH", createTemporaryFolder());
afterAll(() => vi.unstubAllEnvs());

async function countGitCalls(judge) {
  vi.clearAllMocks();
  const rulings = await judge();
  return { calls: run.git.mock.calls.length + run.tryGit.mock.calls.length, rulings: summarize(rulings) };
}

test.each(
  lines(String.raw`
    git status --short && git diff | head -n 20
    git add -A && git commit -m wip && git push -u origin HEAD
    git switch -c next && git rebase topic
    rm -rf absent && mv README.md INTRO.md && npm test 2>&1 | tee test.log
    echo note >> docs/hooks.md && sed -i s/a/b/ src/*.ts
  `),
)("everyday work starts no git process: %s", async (command) => {
  expect(await countGitCalls(() => judgeShell(command, main.root))).toEqual({ calls: 0, rulings: [] });
});

test("nor does an edit in a linked worktree", async () => {
  expect(await countGitCalls(() => judgeWrite(worktree, "src/app.ts"))).toEqual({ calls: 0, rulings: [] });
});

test.each([
  ["git lfs pull && rm lefthook.yml", "blocked self-mod"],
  ["rm -rf docs", "blocked destructive-git"],
  ["git config core.hooksPath x", "blocked hook-bypass"],
  ["echo {} > drizzle/meta/_journal.json", "blocked generated-migration"],
  ["git push --force-with-lease", "error destructive-git"],
])("where git is missing, %s gives %s", async (command, verdict) => {
  const { calls, rulings } = await countGitCalls(() => judgeShell(command, main.root));
  expect(rulings).toEqual([verdict]);
  expect(calls).toBeGreaterThan(0);
});

test("where git is missing, build output can still be removed", async () => {
  expect(await judgeShell("rm -rf node_modules dist", main.root)).toEqual([]);
});
