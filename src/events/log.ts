import { appendFileSync, mkdirSync } from "node:fs";
import path from "node:path";
import { getSharedStatePath, type Repository } from "../git/repository.ts";

/** One verdict. It never holds a file's content or a command's text. */
export interface GuardEvent {
  client: string;
  verdict: "passed" | "blocked" | "bypassed" | "warned" | "error";
  guard?: string;
  rule?: string;
  /** Relative to the worktree. */
  path?: string;
  /** Why a check could not run, or what was let through. */
  detail?: string;
  duration_ms?: number;
}

/** Appends one line. A log that cannot be written changes nothing for the caller. */
export function recordEvent(repository: Repository, event: GuardEvent): void {
  try {
    const file = getSharedStatePath(repository, "events.jsonl");
    mkdirSync(path.dirname(file), { recursive: true });
    appendFileSync(file, `${JSON.stringify({ version: 1, time: new Date().toISOString(), ...event })}\n`);
  } catch {
    // A verdict matters more than its record.
  }
}
