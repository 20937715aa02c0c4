import { writeSync } from "node:fs";
import { PassThrough } from "node:stream";
import type { Reply } from "../src/agents/call.ts";
import type { Payload } from "../src/agents/payload.ts";
import type { Guard, Verdict } from "../src/hook/guard.ts";
import { handlePayload, replyToFailure } from "../src/hook/handle.ts";
import { readPayload } from "../src/hook/input.ts";
import { recordFailure } from "../src/hook/record.ts";
import { GuardlintError, hasErrorCode } from "../src/platform/errors.ts";
import type { Repository } from "../src/platform/git/repository.ts";
import { lazy } from "../src/platform/lazy.ts";
import { lintService } from "./lint-service.ts";

const RETRY_MS = 5;
const MAX_RETRIES = 400;

let payload: Payload | undefined;
let hasAnswered = false;

/** Answers the payload on stdin with all guards, or with these, and ends the process with 0 or 2. */
export async function runHook(guards?: readonly Guard[]): Promise<never> {
  containProjectCode();
  try {
    payload = await readPayload();
    return finish(await handlePayload(payload, { env: process.env, lintService, guards, completeSetup }));
  } catch (error) {
    return failOpen(error);
  }
}

async function completeSetup(repository: Repository): Promise<Verdict[]> {
  return (await import("../src/setup/checkout-faults.ts")).completeCheckout(repository);
}

/** The project's ESLint config may run in this process. What it prints, throws or exits with is not our answer. */
function containProjectCode(): void {
  const getSink = lazy(() => new PassThrough().resume());
  for (const name of ["stdout", "stderr"]) Object.defineProperty(process, name, { get: getSink });
  process.on("uncaughtException", failOpen);
  process.on("exit", () => {
    if (!hasAnswered) failOpen(new GuardlintError("The process was ended before it had a verdict."));
  });
}

function failOpen(error: unknown): never {
  recordFailure(error);
  try {
    return finish(replyToFailure(payload ?? {}, error));
  } catch {
    // It was the payload that could not be read, so there is no dialect to answer in.
    return finish({ exitCode: 0 });
  }
}

/** Exits at once: a socket or timer that a check left open must not hold the agent up. */
function finish({ exitCode, stdout, stderr }: Reply): never {
  hasAnswered = true;
  if (stdout !== undefined) writeLine(1, stdout);
  if (stderr !== undefined) writeLine(2, stderr);
  process.exit(exitCode);
}

function writeLine(descriptor: number, text: string): void {
  let rest = Buffer.from(`${text}\n`);
  for (let retries = 0; rest.length > 0 && retries < MAX_RETRIES;) {
    try {
      rest = rest.subarray(writeSync(descriptor, rest));
    } catch (error) {
      // A full pipe drains. Where the reader has gone, the exit code still counts.
      if (!hasErrorCode(error, "EAGAIN")) return;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
      retries += 1;
    }
  }
}
