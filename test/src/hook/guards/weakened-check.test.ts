import { expect, test } from "vitest";
import { weakenedCheckGuard } from "../../../../src/hook/guards/weakened-check.ts";
import { createHook } from "../support.ts";
import { lines } from "./guarded-project.ts";

const RUNNING = 'it("adds", () => {});\n';
const SKIPPED = 'it.skip("adds", () => {});\n';
const OLD_SKIP = 'it.skip("divides", () => {});\n';
const FILES = {
  ".gitignore": "node_modules\ntmp\n",
  "package.json": { scripts: { test: "vitest run" } },
  "tsconfig.json": { compilerOptions: { strict: true } },
  "sum.test.ts": RUNNING,
  "old.test.ts": OLD_SKIP,
  "legacy.ts": "// @ts-nocheck\nlegacy();\n",
};
const start = (files) => createHook([weakenedCheckGuard], { ...FILES, ...files });
const shared = start();
const run = (hook, command, client = "claude") =>
  hook.send(client, "before-tool", { tool_input: { command } });
const skip = (hook) =>
  hook.send("claude", "before-tool", {
    tool_name: "Write",
    tool_input: { file_path: "sum.test.ts", content: SKIPPED },
  });
const getDecision = ({ stdout }) => stdout?.hookSpecificOutput?.permissionDecision;

test.each(
  lines(`
    npm pkg set scripts.test=true
    echo '${SKIPPED.trim()}' > sum.test.ts
    echo 'it.only("a", () => {})' > new.test.ts
    echo '{}' > tsconfig.json
    printf '// @ts-nocheck\\nfresh();' > fresh.ts
  `),
)("asks about %s", async (command) => {
  expect(getDecision(await run(shared, command))).toBe("ask");
});

test.each(
  lines(`
    npm pkg set scripts.test=jest
    git mv old.test.ts renamed.test.ts
    cp legacy.ts copy.ts
    echo '${OLD_SKIP.trim()}' >> sum.test.ts
    printf '// @ts-nocheck\\nlegacy();' > moved.ts
    echo '${RUNNING.trim()}' >> old.test.ts
    echo '${SKIPPED.trim()}' > tmp/try.test.ts
    rm sum.test.ts
  `),
)("passes %s", async (command) => {
  expect(await run(shared, command)).toEqual({ exitCode: 0 });
});

test("a client that cannot ask is told where, why and what to do", async () => {
  const { exitCode, stderr } = await run(shared, `echo '${SKIPPED.trim()}' > sum.test.ts`, "codex");
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/sum\.test\.ts: it skips "adds" \(line 1\)\. Fix the code.*ask them/);
});

const endTurn = async (hook) => JSON.stringify(await hook.send("claude", "turn-end"));

test("what a program did sends the agent back once, and a moved skip does not", async () => {
  const hook = start();
  await run(hook, "node change.js");
  hook.write({ "sum.test.ts": SKIPPED, "tsconfig.json": {}, "old.test.ts": null, "moved.test.ts": OLD_SKIP });
  const reply = await endTurn(hook);
  expect(reply).toMatch(/Blocked by guardlint.*adds/);
  expect(reply).toContain("`strict`");
  expect(reply).not.toContain("divides");
  await run(hook, "ls");
  expect(await endTurn(hook)).not.toContain("weakens");
});

test("what the person allowed is not repeated", async () => {
  const hook = start();
  expect(getDecision(await skip(hook))).toBe("ask");
  hook.write({ "sum.test.ts": SKIPPED });
  await run(hook, "sed -i s/a/a/ sum.test.ts");
  expect(await endTurn(hook)).not.toContain("weakens");
});

test("what the person refused is found when it comes another way", async () => {
  const hook = start();
  await skip(hook);
  await run(hook, "sed -i s/it/it.skip/ sum.test.ts");
  hook.write({ "sum.test.ts": SKIPPED });
  expect(await endTurn(hook)).toMatch(/Blocked by guardlint.*adds/);
});
