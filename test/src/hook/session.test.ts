import { expect, test } from "vitest";
import { GuardlintError } from "../../../src/platform/errors.ts";
import { createHook, saying } from "./support.ts";

const getBrief = async (hook) =>
  (await hook.send("claude", "session-start")).stdout.hookSpecificOutput.additionalContext;

test("names the guards that are on with what they have to say", async () => {
  const guards = ["self-mod", "tdd-phase", "lint"].map((id) => ({ id, brief: () => `About ${id}.` }));
  const hook = createHook(guards, {
    "guardlint.config.json": { guards: { "self-mod": "warn", "tdd-phase": "off" } },
  });
  expect((await getBrief(hook)).split("\n").slice(1)).toEqual([
    "Guards: self-mod (warns), lint.",
    "About self-mod.",
    "About lint.",
  ]);
});

test("Cursor gets the brief in its own field", async () => {
  const { stdout } = await createHook([]).send("cursor", "session-start");
  expect(stdout).toEqual({ additional_context: expect.stringMatching(/^guardlint /) });
});

test("long lines share the 2 kB, and short ones stay whole", async () => {
  const briefs = {
    "self-mod": "가😀".repeat(900),
    "tdd-phase": "Phase: RED.",
    "worktree-scope": "src/a ".repeat(900),
  };
  const guards = Object.entries(briefs).map(([id, text]) => ({ id, brief: () => text }));
  const warning = saying("lint", "session-start", { outcome: "blocked", message: "x".repeat(5000) });
  const brief = await getBrief(createHook([...guards, warning]));
  expect(Buffer.byteLength(brief)).toBeLessThan(2000);
  expect(brief).toMatch(/^가😀.{100,}…\nPhase: RED\.\nsrc\/a .{100,}…\nWarning/mu);
  expect(brief.isWellFormed()).toBe(true);
});

test("lists the checks that failed now and in the last day, and still briefs", async () => {
  const failing = () => {
    throw new GuardlintError("The ledger is damaged.");
  };
  const hook = createHook([
    { id: "worktree-scope", brief: failing },
    { id: "lint", brief: () => "About lint." },
  ]);
  const error = (hoursAgo, detail) => {
    const time = new Date(Date.now() - hoursAgo * 3_600_000);
    return `${JSON.stringify({ version: 1, time, client: "claude", verdict: "error", guard: "lint", detail })}\n`;
  };
  hook.write({ ".git/guardlint/events.jsonl": error(30, "Long ago.") + error(2, "No ESLint.").repeat(5) });
  expect((await getBrief(hook)).split("\n").slice(3)).toEqual([
    "- worktree-scope: The ledger is damaged.",
    "- lint: No ESLint.",
    "About lint.",
  ]);
});

test("a broken config is named to the agent and to the person", async () => {
  const { stdout } = await createHook([], { "guardlint.config.json": { typo: 1 } }).send(
    "gemini",
    "session-start",
  );
  expect(stdout.hookSpecificOutput.additionalContext).toContain('unknown key "typo"');
  expect(stdout.systemMessage).toContain('unknown key "typo"');
});
