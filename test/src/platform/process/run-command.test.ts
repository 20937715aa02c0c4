import fs from "node:fs";
import path from "node:path";
import { describe, expect, it, vi } from "vitest";
import { quoteArgument } from "../../../../src/platform/process/quote.ts";
import { runCommand } from "../../../../src/platform/process/run-command.ts";
import { createTemporaryFolder } from "../../../support/project.ts";
import { quiet } from "../../workflow/ledger/fixtures.ts";
import { isRunning } from "./support.ts";

const cwd = createTemporaryFolder();
const run = (command, options) =>
  runCommand(command, { cwd, timeoutSeconds: 60, progress: quiet, ...options });

describe("runCommand", () => {
  it("relays output before the command ends", async () => {
    const progress = { ...quiet, relay: () => fs.writeFileSync(path.join(cwd, "seen"), "") };
    const result = await run("echo first; until test -f seen; do sleep 0.02; done; exit 3", { progress });
    expect(result).toMatchObject({ exitCode: 3, timedOut: false, output: "first\n" });
  });

  it("kills the whole tree on a time-out, also what ignores SIGTERM or left the group", async () => {
    const escape = `console.log(require("child_process").spawn("sleep", ["600"], { detached: true }).pid)`;
    const command = `trap '' TERM; sleep 600 & echo $!; node -e ${quoteArgument(escape)}`;
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    let output = "";
    const relay = (text) => (output += text).split("\n").length === 3 && vi.advanceTimersByTime(60_000);
    const result = await run(command, { progress: { ...quiet, relay } }).finally(vi.useRealTimers);
    expect(result).toMatchObject({ exitCode: null, timedOut: true });
    await expect
      .poll(() => output.trim().split("\n").map(isRunning), { timeout: 10_000 })
      .toEqual([false, false]);
  });

  it("does not wait for what a command leaves in the background, and ends it", async () => {
    const { exitCode, output } = await run("sleep 600 & echo $!");
    expect(exitCode).toBe(0);
    await expect.poll(() => isRunning(output), { timeout: 10_000 }).toBe(false);
  });

  it("does not wait for a daemon that holds its output open", async () => {
    const daemon = `const child = require("child_process").spawn("sleep", ["600"], { detached: true, stdio: "inherit" }); child.unref(); console.log(child.pid)`;
    const { exitCode, output } = await run(`node -e ${quoteArgument(daemon)}`);
    process.kill(Number(output));
    expect(exitCode).toBe(0);
  });

  it("needs no command to read its input, and names a folder that is not there", async () => {
    expect((await run("true", { input: "x".repeat(2 ** 20) })).exitCode).toBe(0);
    await expect(run("true", { cwd: path.join(cwd, "absent") })).rejects.toThrow(/Could not start.*absent/);
  });

  it("passes any quoted text through as one word", async () => {
    const text = "app/(tabs)/[id] $HOME `a` 'b' \"c\" 장바구니";
    expect((await run(`printf %s ${quoteArgument(text)}`)).output).toBe(text);
  });
});
