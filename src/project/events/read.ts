import { closeSync, openSync, readSync } from "node:fs";
import { getStats } from "../../platform/files/read.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { EVENT_VERSION, getLogPath, VERDICTS, type GuardEvent } from "./log.ts";

export interface LoggedEvent extends GuardEvent {
  /** ISO 8601, in UTC. */
  time: string;
}

const BLOCK_BYTES = 256 * 1024;
const TEXT_FIELDS = ["event", "guard", "rule", "path", "detail"] as const;

/** The log from its end, a block at a time. A line that is damaged or from a newer version comes as `undefined`. */
export function* readEventsBackwards(repository: Repository): Generator<LoggedEvent | undefined> {
  const file = getLogPath(repository);
  const stats = getStats(file);
  if (!stats?.isFile()) return;
  const descriptor = openSync(file, "r");
  try {
    let partial = Buffer.alloc(0);
    for (let end = stats.size; end > 0; end -= BLOCK_BYTES) {
      const start = Math.max(0, end - BLOCK_BYTES);
      const block = Buffer.alloc(end - start);
      readSync(descriptor, block, 0, block.length, start);
      const bytes = Buffer.concat([block, partial]);
      const firstLineEnd = start === 0 ? 0 : bytes.indexOf("\n");
      // No event fills a block, so a block without a line end is damage, and need not be kept whole.
      partial = firstLineEnd === -1 ? block : bytes.subarray(0, firstLineEnd);
      if (firstLineEnd === -1) continue;
      for (const line of bytes.toString("utf8", firstLineEnd).split("\n").reverse()) {
        const text = line.trim();
        if (text !== "") yield parseEvent(text);
      }
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Checked by hand: a schema would take most of the time that `stats` has for a long log. */
function parseEvent(line: string): LoggedEvent | undefined {
  try {
    const event = JSON.parse(line) as Record<string, unknown>;
    const isValid =
      event.version === EVENT_VERSION &&
      typeof event.time === "string" &&
      !Number.isNaN(Date.parse(event.time)) &&
      typeof event.client === "string" &&
      VERDICTS.some((verdict) => verdict === event.verdict) &&
      TEXT_FIELDS.every((field) => typeof (event[field] ?? "") === "string") &&
      typeof (event.duration_ms ?? 0) === "number";
    return isValid ? (event as unknown as LoggedEvent) : undefined;
  } catch {
    return undefined;
  }
}
