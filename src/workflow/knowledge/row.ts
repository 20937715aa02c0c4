import { createHash, randomBytes } from "node:crypto";
import type { RowType } from "./types.ts";

/** What people write. Two rows with equal content are the same revision. */
export interface Content {
  type: RowType;
  title: string;
  body: string;
  tags: string[];
  tickets: string[];
  status?: string;
  /** Rows that it was linked to by hand. Links in the body are found when it is indexed. */
  links: string[];
  supersedes: string[];
  /** Front matter that has no field of its own. */
  extra: Record<string, unknown>;
}

export interface Row {
  id: string;
  /** Every revision that the row has had, oldest first. */
  history: string[];
  /** Absent once the row is removed. The rest stays, so that the removal reaches other machines. */
  content?: Content;
  /** The file that it was imported from. */
  source?: string;
  /** That file's revision at its last import, the checkout that held it, and the options given. */
  imported?: { revision: string; checkout?: string; type?: RowType; tickets?: string[] };
  /** The row whose other side this one holds, after both were edited. */
  conflict_of?: string;
  created_at: string;
  updated_at: string;
}

export type LiveRow = Row & { content: Content };

export const ID_PATTERN = /^[0-9a-f]{12}$/;

export function isLive(row: Row | undefined): row is LiveRow {
  return row?.content !== undefined;
}

export function descendsFrom(row: Row, ancestor: Row): boolean {
  return ancestor.history.every((revision, index) => row.history[index] === revision);
}

/** Whether it was imported, and has not been edited since. */
export function mirrorsFile({ imported, history }: Row): boolean {
  return imported !== undefined && imported.revision === history.at(-1);
}

export function createRandomId(): string {
  return randomBytes(6).toString("hex");
}

/** The same id on every machine, so that two imports of one file are one row. */
export function deriveId(...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 12);
}

export function getRevision(content: Content | undefined): string {
  if (!content) return "removed";
  const { type, title, body, tags, tickets, status, links, supersedes, extra } = content;
  return deriveId(type, title, body, tags, tickets, status, links, supersedes, extra);
}

export function createRow(id: string, content: Content): LiveRow {
  const now = new Date().toISOString();
  return { id, history: [getRevision(content)], content, created_at: now, updated_at: now };
}

/** The row's next revision. No content removes it. */
export function reviseRow(row: Row, content: Content | undefined): Row {
  const history = [...row.history, getRevision(content)];
  return { ...row, history, content, updated_at: new Date().toISOString() };
}

/** Keeps the side of a conflict that has to give up the id. */
export function createConflictCopy(row: LiveRow): LiveRow {
  const { created_at, updated_at } = row;
  return {
    ...createRow(deriveId(row.id, row.history), row.content),
    conflict_of: row.id,
    created_at,
    updated_at,
  };
}
