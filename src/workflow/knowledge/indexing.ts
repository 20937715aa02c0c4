import { getProse, parseOutline } from "../../platform/markdown/outline.ts";
import { findDate, findStatusText, isSuperseded, summarizeStatus } from "./adr.ts";
import type { Database } from "./database.ts";
import { SECTIONS_PER_DOCUMENT } from "./documents.ts";
import { findLinks, getNames, type Link } from "./links.ts";
import type { LiveRow } from "./row.ts";
import { splitSections } from "./sections.ts";
import { toIndexText } from "./terms.ts";
import type { Summary } from "./types.ts";

interface Document {
  summary: Omit<Summary, "superseded">;
  body: string;
  links?: Link[];
  /** More text to find it by. */
  metadata?: string;
}

export function indexRow(database: Database, row: LiveRow): void {
  const { id, source, conflict_of, created_at, updated_at } = row;
  const { type, title, body, tags, tickets, status, links, supersedes, extra } = row.content;
  const date = typeof extra.date === "string" ? /^\d{4}-\d\d-\d\d/.exec(extra.date)?.[0] : undefined;
  indexDocument(database, {
    summary: { id, type, title, tags, tickets, status, date, source, conflict_of, created_at, updated_at },
    body,
    links: [
      ...links.map((name): Link => ({ name, kind: "link" })),
      ...supersedes.map((name): Link => ({ name, kind: "supersedes" })),
      ...(conflict_of === undefined ? [] : [{ name: conflict_of, kind: "conflict" } as const]),
    ],
    metadata: Object.values(extra)
      .flat()
      .filter((value) => typeof value === "string")
      .join("\n"),
  });
}

/** Adds a document that is not in the index. */
export function indexDocument(
  database: Database,
  { summary, body, links = [], metadata = "" }: Document,
): void {
  const outline = parseOutline(body);
  const prose = getProse(outline);
  const statusText = summary.status ?? (summary.type === "adr" ? findStatusText(outline) : undefined) ?? "";
  const status = summarizeStatus(statusText);
  const date = summary.date ?? findDate(prose) ?? summary.created_at?.slice(0, 10);
  const [{ key } = { key: 0 }] = database.all<{ key: number }>(
    "SELECT coalesce(max(key), 0) + 1 AS key FROM documents",
  );
  const stored: Summary = { ...summary, status, date, superseded: isSuperseded(status ?? "") };
  database.run(
    "INSERT INTO documents VALUES (?, ?, ?, ?)",
    key,
    summary.id,
    summary.type,
    JSON.stringify(stored),
  );

  for (const name of getNames(summary)) database.run("INSERT INTO names VALUES (?, ?)", key, name);
  const found = [...findLinks(summary, prose), ...findLinks(summary, statusText, { isStatus: true })];
  for (const { name, kind } of [...links, ...found]) {
    database.run("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", key, name, kind);
  }

  const title = toIndexText(summary.title);
  const sections = splitSections(outline).map((section) => ({
    ...section,
    terms: { heading: toIndexText(section.heading), body: toIndexText(section.text) },
  }));
  for (const [index, { heading, text, terms }] of sections.entries()) {
    const sectionKey = key * SECTIONS_PER_DOCUMENT + index;
    database.run("INSERT INTO sections VALUES (?, ?, ?)", sectionKey, heading, text);
    // The title heads the first section. In every section, it would make the shortest one the best.
    const headingTerms =
      index === 0 && heading !== summary.title ? `${title} ${terms.heading}` : terms.heading;
    database.run(
      "INSERT INTO section_terms (rowid, heading, body) VALUES (?, ?, ?)",
      toRowid(sectionKey),
      headingTerms,
      terms.body,
    );
  }
  const labels = toIndexText([...summary.tags, ...summary.tickets].join("\n"));
  database.run(
    "INSERT INTO document_terms (rowid, title, heading, body) VALUES (?, ?, ?, ?)",
    toRowid(key),
    title,
    [labels, ...sections.map(({ terms }) => terms.heading)].join(" "),
    [toIndexText(metadata), ...sections.map(({ terms }) => terms.body)].join(" "),
  );
}

export function removeFromIndex(database: Database, id: string): void {
  for (const { key } of database.all<{ key: number }>("SELECT key FROM documents WHERE id = ?", id)) {
    const range = [key * SECTIONS_PER_DOCUMENT, (key + 1) * SECTIONS_PER_DOCUMENT - 1];
    for (const section of database.all<{ key: number }>(
      "SELECT key FROM sections WHERE key BETWEEN ? AND ?",
      ...range,
    )) {
      database.run("DELETE FROM section_terms WHERE rowid = ?", toRowid(section.key));
    }
    database.run("DELETE FROM sections WHERE key BETWEEN ? AND ?", ...range);
    database.run("DELETE FROM document_terms WHERE rowid = ?", toRowid(key));
    database.run("DELETE FROM names WHERE document = ?", key);
    database.run("DELETE FROM links WHERE document = ?", key);
    database.run("DELETE FROM documents WHERE key = ?", key);
  }
}

/** A JavaScript number is bound as a float, and FTS5 wants an integer. */
function toRowid(key: number): bigint {
  return BigInt(key);
}
