import fs from "node:fs";
import { expect, test } from "vitest";
import { createDirtyProject } from "./guarded-project.ts";
import { judgeShell, summarize } from "./judge.ts";

const GUARDS = {
  "hook-bypass": "hook-bypass",
  worktree: "worktree-integration",
  "protected-write": "self-mod",
  "destructive-git": "destructive-git",
};

const checkouts = createDirtyProject();
const cases = fs
  .readFileSync(new URL("../../../cases/shell.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(cases)("$expect: $why ($kind)", async ({ command, where, expect: verdict, kind }) => {
  const rulings = await judgeShell(command, checkouts[where].root);
  expect(summarize(rulings)).toEqual(verdict === "block" ? [`blocked ${GUARDS[kind]}`] : []);
});
