import type { Repository } from "../../platform/git/repository.ts";
import { readEventsBackwards, type LoggedEvent } from "./read.ts";

const RECENT_MS = 24 * 60 * 60 * 1000;

/** The checks that could not run in the last day, newest first. None when the log cannot be read. */
export function readRecentErrors(repository: Repository): LoggedEvent[] {
  const since = Date.now() - RECENT_MS;
  const errors: LoggedEvent[] = [];
  for (const event of readQuietly(repository)) {
    if (Date.parse(event.time) < since) break;
    if (event.verdict === "error") errors.push(event);
  }
  return errors;
}

/** When each client last called the hook, as an ISO time. */
export function readLastCalls(repository: Repository): Map<string, string> {
  const lastCalls = new Map<string, string>();
  for (const { client, time } of readQuietly(repository))
    if (!lastCalls.has(client)) lastCalls.set(client, time);
  return lastCalls;
}

function* readQuietly(repository: Repository): Generator<LoggedEvent> {
  try {
    for (const event of readEventsBackwards(repository)) if (event) yield event;
  } catch {
    // Neither a session nor a diagnosis may fail for want of the log.
  }
}
