import { expect, test } from "vitest";
import { createHook } from "./support.ts";

const repeat = (count, toLine) => Array.from({ length: count }, (_, index) => toLine(index)).join("\n");
const hook = createHook([], {
  "package.json": { scripts: { test: "vitest run" } },
  "nvm.sh": repeat(3000, (n) => `nvm_${n}() { local a=$1; nvm_${n + 1} "$a"; }\nNVM_${n}=1`),
});
const run = (command, event = "before-tool") => hook.send("claude", event, { tool_input: { command } });

test.each([
  ["500 variables", repeat(600, (n) => `V${n}=1`)],
  ["20000 steps", repeat(25_000, () => "true")],
  ["2000000 characters", `cat > notes.txt <<EOF\n${"x".repeat(3_000_000)}\nEOF`],
  ["32 commands", `${"env ".repeat(40)} true`],
])("a command past %s is refused, with the limit named", async (limit, start) => {
  const command = `${start}\ngit reset --hard`;
  expect(await run(command)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(limit) });
  expect(hook.getVerdicts().at(-1)).toBe("hook blocked");
  expect(await run(command, "after-tool")).toEqual({ exitCode: 0 });
});

test.each([
  "source ./nvm.sh && nvm_1 use 22 && npm test",
  "for n in {1..100000}; do curl localhost/$n; done",
  "for n in {1..1000}; do V=$n; echo $V; sleep 1; done",
])("ordinary work is far from one: %s", async (command) => {
  expect(await run(command)).toEqual({ exitCode: 0 });
});
