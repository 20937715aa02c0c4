import type { GeneratedFiles } from "../tool.ts";

/** A tool that keeps each migration in a file of its own, and no list of them. */
export interface Layout {
  name: string;
  /** Matches a migration's path from its folder, which is the last part of a path, or with `depth` the last parts. */
  file: RegExp;
  depth?: number;
  /** Narrows the paths that are worth a look, where `file` alone fits too many. */
  place?: RegExp;
  /** `undefined` when the file is not this tool's after all. */
  identify: (candidate: Candidate) => Identity | undefined;
  /** The order in which it applies two versions. Default: as text. */
  compare?: (a: string, b: string) => number;
  /** The same for two texts that it, and a database, take for the same. Default: all but line ends count. */
  normalize?: (text: string, file: string) => string;
  /** Whether it notices a new file name under the same `id`. */
  freezesName?: boolean;
  /** Whether it applies a migration that sorts before an applied one: always, or where a file matches this POSIX expression. */
  appliesLate?: true | RegExp;
  /** Whether it passes over this file in a folder of migrations without failing. */
  skips?: (name: string) => boolean;
  /** How to make a migration, as the end of "put the change in a new migration …". */
  create: string;
  /** What a database does about each fault, in a sentence. */
  effects: Record<"edited" | "deleted" | "renamed" | "repeated" | "late", string>;
  generated?: GeneratedFiles;
}

/** A file whose path fits a layout. */
interface Candidate {
  /** The groups of the layout's `file`. */
  match: (string | undefined)[];
  folder: string;
  readText: () => string;
  /** Whether its folder has this path. */
  hasBeside: (name: string) => boolean;
  /** Whether a `package.json` above it names this package. */
  dependsOn: (name: string) => boolean;
}

export interface Identity {
  /** What a database knows it by. Two in one folder must differ. */
  id: string;
  /** What it is sorted by. `undefined` when its name gives no order. */
  version: string | undefined;
  /** The earliest moment that its stamp can mean. */
  time?: number;
}

export const SILENTLY_IGNORED =
  "A database that has run it silently ignores the edit, while a fresh one runs it, so their schemas drift apart.";
export const RUNS_AGAIN = "Databases take it for a new migration, and run it a second time.";
export const APPLIED_LATE = "Existing databases run it after that one, and a fresh database before it.";

/** The time zone that is furthest ahead of UTC. */
const MAX_ZONE_MS = 14 * 3_600_000;

/** Reads `20240131235959` and `20240131` as dates, and 10 or 13 digits as Unix time. Other numbers are counters. */
export function readStamp(digits: string, zone: "utc" | "any"): number | undefined {
  // No tool writes a bare day, so it is the author's own.
  if (/^20\d\d(?:0[1-9]|1[0-2])[0-3]\d$/.test(digits)) return readStamp(`${digits}000000`, "any");
  const date = /^(20\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)$/.exec(digits)?.slice(1).map(Number);
  if (!date) return /^1(?:\d{9}|\d{12})$/.test(digits) ? Number(digits.padEnd(13, "0")) : undefined;
  const [year = 0, month = 0, day = 0] = date;
  return Date.UTC(year, month - 1, day, ...date.slice(3)) - (zone === "any" ? MAX_ZONE_MS : 0);
}

/** Part by part, so that `1.10` comes after `1.9`. */
export function compareNumbers(a: string, b: string): number {
  return a.localeCompare(b, "en", { numeric: true });
}

export function dropLeadingZeros(digits: string): string {
  return digits.replace(/^0+(?=\d)/, "");
}
