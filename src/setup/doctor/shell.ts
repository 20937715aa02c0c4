import { spawnSync } from "node:child_process";

const TIMEOUT_MS = 60_000;
const MAX_QUOTED_LENGTH = 240;

export interface ProbeResult {
  /** `null` when it did not start or did not end. */
  status: number | null;
  stdout: string;
  stderr: string;
}

interface ProbeOptions {
  cwd: string;
  input: string;
  env: NodeJS.ProcessEnv;
}

/** Runs a command line in the system's shell, or `sh` with these arguments. */
export function runProbe(command: string | string[], { cwd, input, env }: ProbeOptions): ProbeResult {
  const options = {
    cwd,
    input,
    env: { ...process.env, ...env },
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  } as const;
  const result = Array.isArray(command)
    ? spawnSync("sh", command, options)
    : spawnSync(command, { ...options, shell: true });
  if (result.status === null)
    return { status: null, stdout: "", stderr: result.error?.message ?? "It was killed." };
  return result;
}

/** The exit code and the start of the output, on one line. */
export function describeAnswer({ status, stdout, stderr }: ProbeResult): string {
  const text = `${stderr} ${stdout}`.replace(/\s+/g, " ").trim().slice(0, MAX_QUOTED_LENGTH);
  return `exit code ${status ?? "none"}${text ? `: ${text}` : ""}`;
}

/** A team's rule may rightly refuse a probe's clean call or new file. That is no fault of the wiring. */
export function isRefusedByTeam({ stdout, stderr }: ProbeResult): boolean {
  const output = stdout + stderr;
  return /[ (]team\/[^\s/]+[:)]/.test(output) && !/\(guardlint\/(?!loosened)/.test(output);
}
