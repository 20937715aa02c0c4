import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { getAncestors } from "../files/paths.ts";
import { GuardlintError } from "../errors.ts";
import { killGroup, killTree, startTree } from "./process-tree.ts";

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
export function runCommand(command: string, options: RunOptions): Promise<CommandResult> {
  const { cwd, progress } = options;
  progress.say(`$ ${command}`);
  const start = performance.now();
  const child = startTree(command, { cwd, env: getEnvironment(cwd) });
  return new Promise((resolve, reject) => {
    child.on("error", (cause) => {
      reject(new GuardlintError(`Could not start \`${command}\` in ${cwd}: ${cause.message}`, { cause }));
    });
    if (child.pid === undefined) return;
    const supervisor = supervise(child.pid, options.timeoutSeconds);

    let output = "";
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text: string) => {
        output = (output + text).slice(-KEPT_OUTPUT_LENGTH);
        progress.relay(text, stream);
      });
    }
    // A command need not read its input.
    child.stdin.on("error", () => undefined).end(options.input);

    child.on("exit", (code) => {
      const durationMs = Math.round(performance.now() - start);
      const { timedOut } = supervisor.stop();
      const drain = setTimeout(() => {
        for (const pipe of child.stdio) pipe?.destroy();
      }, DRAIN_MS);
      child.on("close", () => {
        clearTimeout(drain);
        const exitCode = timedOut ? null : code;
        resolve({ command, exitCode, timedOut, durationMs, output: stripVTControlCharacters(output) });
      });
    });
  });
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

function supervise(pid: number, timeoutSeconds: number) {
  let timedOut = false;
  const timer = setTimeout(
    () => {
      timedOut = true;
      killTree(pid);
    },
    Math.min(timeoutSeconds * 1000, MAX_TIMER_MS),
  );

  // The command is outside the terminal's process group, so Ctrl-C reaches only us.
  function onSignal(signal: NodeJS.Signals): void {
    killTree(pid);
    stop();
    process.kill(process.pid, signal);
  }
  function stop() {
    clearTimeout(timer);
    killGroup(pid);
    for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
    return { timedOut };
  }
  for (const signal of ENDING_SIGNALS) process.on(signal, onSignal);
  return { stop };
}

function getEnvironment(cwd: string): NodeJS.ProcessEnv {
  // Windows spells it `Path`, and a copy of the environment no longer ignores case.
  const name = Object.keys(process.env).find((key) => key.toUpperCase() === "PATH") ?? "PATH";
  const bins = [...getAncestors(cwd)].map((folder) => path.join(folder, "node_modules", ".bin"));
  return { ...process.env, [name]: [...bins, process.env[name] ?? ""].join(path.delimiter) };
}
