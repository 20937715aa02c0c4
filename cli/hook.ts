import { writeSync } from "node:fs";
import type { Reply } from "../src/agents/adapter.ts";
import type { Guard } from "../src/guards/guard.ts";
import { handlePayload } from "../src/hook/handle.ts";
import { readPayload } from "../src/hook/input.ts";
import { recordFailure } from "../src/hook/record.ts";
import { lintService } from "./lint-service.ts";

/** Answers the payload on stdin with all guards, or with these, and ends the process with 0 or 2. */
export async function runHook(guards?: readonly Guard[]): Promise<never> {
  process.on("uncaughtException", failOpen);
  try {
    return finish(await handlePayload(await readPayload(), { env: process.env, lintService, guards }));
  } catch (error) {
    return failOpen(error);
  }
}

function failOpen(error: unknown): never {
  recordFailure(error);
  return finish({ exitCode: 0 });
}

function finish({ exitCode, stdout, stderr }: Reply): never {
  if (stdout !== undefined) writeSync(1, `${stdout}\n`);
  if (stderr !== undefined) writeSync(2, `${stderr}\n`);
  process.exit(exitCode);
}
