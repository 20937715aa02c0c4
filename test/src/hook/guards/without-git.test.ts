import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { countGitProcesses } from "../../../support/history.ts";
import { createTemporaryFolder } from "../../../support/project.ts";
import { createGuardedProject, lines } from "./guarded-project.ts";
import { judgeShell, judgeWrite, summarize } from "./judge.ts";

const { main, worktree } = createGuardedProject({ "dist/index.js": "" });

describe("everyday work starts no git process", () => {
  const countWhilePassing = (judge) => countGitProcesses(async () => expect(await judge()).toEqual([]));

  test.each(
    lines(String.raw`
      git status --short && git diff | head -n 20
      git add -A && git commit -m wip && git push -u origin HEAD
      git switch -c next && git rebase topic
      rm -rf absent && mv README.md INTRO.md && npm test 2>&1 | tee test.log
      echo note >> docs/hooks.md && sed -i s/a/b/ src/*.ts
    `),
  )("%s", async (command) => {
    expect(await countWhilePassing(() => judgeShell(command, main.root))).toBe(0);
  });

  test("an edit in a linked worktree", async () => {
    expect(await countWhilePassing(() => judgeWrite(worktree, "src/app.ts"))).toBe(0);
  });

  test("unlike a command that could lose work", async () => {
    expect(await countGitProcesses(() => judgeShell("rm -rf docs", main.root))).toBeGreaterThan(0);
  });
});

describe("where git is missing", () => {
  beforeEach(() => {
    vi.stubEnv("PATH", createTemporaryFolder());
  });
  afterEach(() => vi.unstubAllEnvs());

  test.each([
    ["git lfs pull && rm lefthook.yml", "blocked self-mod"],
    ["rm -rf docs", "blocked destructive-git"],
    ["git config core.hooksPath x", "blocked hook-bypass"],
    ["echo {} > drizzle/meta/_journal.json", "blocked generated-migration"],
    ["git push --force-with-lease", "error destructive-git"],
  ])("%s gives %s", async (command, verdict) => {
    expect(summarize(await judgeShell(command, main.root))).toEqual([verdict]);
  });

  test("build output can still be removed", async () => {
    expect(await judgeShell("rm -rf node_modules dist", main.root)).toEqual([]);
  });
});
