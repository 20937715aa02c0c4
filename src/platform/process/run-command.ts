import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { GuardlintError } from "../errors.ts";
import { describeStart, killTree, signalGroup } from "./process-tree.ts";

const KEPT_OUTPUT_LENGTH = 16_000;
/** How long to wait for output once a command has ended. A daemon that it started may hold its pipes for ever. */
const DRAIN_MS = 1000;
/** A longer timer would fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Where a long job's progress goes while it runs. */
export interface Progress {
  say(line: string): void;
  /** A command's own output. */
  relay(text: string, stream: "stdout" | "stderr"): void;
}

export interface RunOptions {
  cwd: string;
  timeoutSeconds: number;
  progress: Progress;
  input?: string;
}

export interface CommandResult {
  command: string;
  /** `null` when it was killed, or did not end in time. */
  exitCode: number | null;
  timedOut: boolean;
  durationMs: number;
  /** The end of what it printed, without colours. */
  output: string;
}

/** Runs a shell command as a package script would be run, and leaves none of its processes behind. */
export async function runCommand(command: string, options: RunOptions): Promise<CommandResult> {
  const { cwd, progress, input = "" } = options;
  const { execa } = await import("execa");
  progress.say(`$ ${command}`);
  const { file, args, ...start } = describeStart(command);
  const child = execa(file, args, {
    ...start,
    cwd,
    input,
    preferLocal: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    buffer: false,
    reject: false,
  });
  const { pid } = child;
  if (pid === undefined) {
    throw new GuardlintError(
      `Could not start \`${command}\` in ${cwd}: ${(await child).originalMessage ?? ""}`,
    );
  }

  let output = "";
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(-KEPT_OUTPUT_LENGTH);
      progress.relay(text, stream);
    });
  }
  const { timedOut } = await supervise(pid, once(child, "exit"), options.timeoutSeconds);
  const drain = setTimeout(() => {
    for (const pipe of child.stdio) pipe.destroy();
  }, DRAIN_MS);
  const { exitCode = null, durationMs } = await child;
  clearTimeout(drain);
  return {
    command,
    exitCode: timedOut ? null : exitCode,
    timedOut,
    durationMs: Math.round(durationMs),
    output: stripVTControlCharacters(output),
  };
}

/** Runs commands in order, up to and including the first that fails. */
export async function runUntilFailure(
  commands: readonly string[],
  options: RunOptions,
): Promise<{ results: CommandResult[]; failure?: CommandResult }> {
  const results: CommandResult[] = [];
  for (const command of commands) {
    const result = await runCommand(command, options);
    results.push(result);
    if (result.exitCode !== 0) return { results, failure: result };
  }
  return { results };
}

export function describeFailure({ command, exitCode, timedOut }: CommandResult): string {
  if (timedOut) return `\`${command}\` timed out and was killed.`;
  return exitCode === null ? `\`${command}\` was killed.` : `\`${command}\` exited with ${exitCode}.`;
}

/** Whether the shell could not find or start the program: 126 and 127 in sh, a message in cmd.exe. */
export function wasNotFound({ exitCode, output }: CommandResult): boolean {
  if (exitCode === 126 || exitCode === 127) return true;
  return exitCode !== 0 && output.includes("is not recognized as an internal or external command");
}

/** Waits for a command's exit. execa's own time-out and clean-up would end the shell alone, and not its tree. */
async function supervise(pid: number, exit: Promise<unknown>, timeoutSeconds: number) {
  let stop: (cause: NodeJS.Signals | "timeout") => void = () => undefined;
  const stopped = new Promise<NodeJS.Signals | "timeout">((resolve) => (stop = resolve));
  const timer = setTimeout(stop, Math.min(timeoutSeconds * 1000, MAX_TIMER_MS), "timeout");
  // The command is outside the terminal's process group, so Ctrl-C reaches only us.
  for (const signal of ENDING_SIGNALS) process.on(signal, stop);

  const cause = await Promise.race([stopped, exit.then(() => undefined)]);
  if (cause) await killTree(pid);
  signalGroup(pid, "SIGKILL");
  clearTimeout(timer);
  for (const signal of ENDING_SIGNALS) process.off(signal, stop);
  if (cause && cause !== "timeout") process.kill(process.pid, cause);
  return { timedOut: cause === "timeout" };
}
