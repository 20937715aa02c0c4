import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  writeSync,
} from "node:fs";
import path from "node:path";
import { getSharedStatePath, type Repository } from "../../platform/git/repository.ts";

export const EVENT_VERSION = 1;
export const VERDICTS = ["passed", "blocked", "bypassed", "warned", "error"] as const;

const MAX_DETAIL_LENGTH = 300;
/** Without `O_NONBLOCK`, a named pipe in the log's place would hang the hook. */
const APPEND = constants.O_RDWR | constants.O_APPEND | constants.O_CREAT | constants.O_NONBLOCK;

/** One verdict. It never holds a file's content or a command's text. */
export interface GuardEvent {
  client: string;
  verdict: (typeof VERDICTS)[number];
  /** The moment of the hook call, such as `before-tool`. A command's own event has none. */
  event?: string;
  guard?: string;
  rule?: string;
  /** Relative to the worktree. */
  path?: string;
  /** Why a check could not run, or what was let through. */
  detail?: string;
  duration_ms?: number;
}

export function getLogPath(repository: Repository): string {
  return getSharedStatePath(repository, "events.jsonl");
}

export function recordEvent(repository: Repository, event: GuardEvent): void {
  recordEvents(repository, [event]);
}

/** Appends a line for each event. A log that cannot be written changes nothing for the caller. */
export function recordEvents(repository: Repository, events: readonly GuardEvent[]): void {
  if (events.length === 0) return;
  const time = new Date().toISOString();
  const lines = events.map(({ detail, ...event }) => {
    // Further lines of an error are often an excerpt of the file.
    const summary = detail?.split("\n", 1)[0]?.slice(0, MAX_DETAIL_LENGTH);
    return `${JSON.stringify({ version: EVENT_VERSION, time, ...event, detail: summary })}\n`;
  });
  try {
    append(getLogPath(repository), lines.join(""));
  } catch {
    // A verdict matters more than its record.
  }
}

/** One write in append mode, which the system never mixes with another process's. */
function append(file: string, text: string): void {
  if (!existsSync(file)) mkdirSync(path.dirname(file), { recursive: true });
  const descriptor = openSync(file, APPEND);
  try {
    writeSync(descriptor, endsMidLine(descriptor) ? `\n${text}` : text);
  } finally {
    closeSync(descriptor);
  }
}

/** A full disk can leave half a line, which must not swallow the next. */
function endsMidLine(descriptor: number): boolean {
  const { size } = fstatSync(descriptor);
  const last = new Uint8Array(1);
  return size > 0 && readSync(descriptor, last, 0, 1, size - 1) === 1 && last[0] !== 0x0a;
}
