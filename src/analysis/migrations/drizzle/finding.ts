import { createHash } from "node:crypto";
import type { HistoryFinding } from "../../history/finding.ts";
import type { MigrationMessageId } from "./messages.ts";

export type MigrationFinding = HistoryFinding<MigrationMessageId>;

/** Line ends differ between checkouts, and mean nothing to a database. */
export function normalizeSql(text: string): string {
  return text.replace(/\r\n?/g, "\n").trimEnd();
}

/** How an approval names one version of a file. */
export function digest(text: string): string {
  return `sha256:${createHash("sha256").update(normalizeSql(text)).digest("hex")}`;
}
