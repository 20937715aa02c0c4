import { findColumns, readTables, type TableRow } from "../../platform/markdown/tables.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { readTerms } from "./cells.ts";

export interface GlossaryEntry {
  term: string;
  /** The preferred terms, best first. */
  use: string[];
  reason: string;
}

export interface GlossaryTable {
  columns: { banned: number; use?: number; reason?: number };
  header: TableRow;
  lastLine: number;
  entries: GlossaryEntry[];
}

const list = (spellings: string) => spellings.split(/,\s+/);

const HEADINGS = {
  banned:
    list(`banned, banned term, banned terms, banned word, banned words, banned phrase, banned phrases, forbidden,
    forbidden term, forbidden terms, avoid, don't use, do not use, don't say, instead of, 금지어, 금지, 금지 용어,
    금지 단어, 금지 표현, 금지 문구, 금칙어, 사용 금지`),
  use: list(`use instead, instead, instead use, say instead, use, preferred, preferred term, preferred terms, prefer,
    replacement, replace with, alternative, alternatives, 대체어, 대체, 대체 용어, 대체 단어, 대체 표현, 대체 문구,
    권장어, 권장, 권장 용어, 권장 표현`),
  reason: list("reason, reasons, why, rationale, note, notes, 이유, 사유, 비고, 설명"),
};

const NO_PREFERRED_TERM = /^(?:n\/a|none|tbd|없음)$/i;

/** The tables of banned terms in a Markdown document. Throws where a part of one could be lost unnoticed. */
export function parseGlossary(markdown: string, name: string): GlossaryTable[] {
  if (/^<{7} /m.test(markdown))
    throw new GuardlintError(`${name} has an unresolved merge conflict. Resolve it.`);
  const { tables, strayRows } = readTables(markdown);
  const stray = strayRows.find(isFullHeader);
  if (stray) {
    throw new GuardlintError(
      `The table at ${name}:${stray.line} cannot be read. Put a line such as | --- | --- | --- | right under its headings, with one cell for each.`,
    );
  }

  const found: GlossaryTable[] = [];
  for (const { header, rows, lastLine } of tables) {
    let table: GlossaryTable | undefined;
    for (const row of [header, ...rows]) {
      // Headings also stand under a title row, and again where two tables touch.
      const columns = row === header || isFullHeader(row) ? getColumns(row) : undefined;
      if (columns) {
        if (table) table.lastLine = row.line - 1;
        table = { columns, header: row, lastLine, entries: [] };
        found.push(table);
      } else if (table) {
        for (const entry of readRow(row, table.columns)) table.entries.push(entry);
      }
    }
  }
  refuseLostRow(found, strayRows, name);
  return found;
}

/** A row that was added below some prose looks like an entry to its writer, but is none. */
function refuseLostRow(tables: GlossaryTable[], strayRows: TableRow[], name: string): void {
  const widths = new Set(tables.map(({ header }) => header.cells.length));
  const lost = strayRows.find(({ cells }) => widths.has(cells.length));
  if (lost) throw new GuardlintError(`The row at ${name}:${lost.line} is in no table. Move it into one.`);
}

function getColumns(row: TableRow): GlossaryTable["columns"] | undefined {
  const { banned, ...others } = findColumns(row, HEADINGS);
  // "Term" alone heads a table of definitions. Next to "Use instead" it can only be the banned one.
  const { term, instead } = findColumns(row, { term: ["term", "용어"], instead: ["use instead", "대체어"] });
  const column = banned ?? (instead === undefined ? undefined : term);
  return column === undefined ? undefined : { banned: column, ...others };
}

/** Stricter than for a table's first row, since `| avoid | prefer |` may well be an entry. */
function isFullHeader(row: TableRow): boolean {
  const { banned, other } = findColumns(row, {
    banned: ["banned", "banned term", "banned terms", "금지어"],
    other: ["use instead", "reason", "대체어", "이유"],
  });
  return banned !== undefined && other !== undefined;
}

function readRow({ cells }: TableRow, columns: GlossaryTable["columns"]): GlossaryEntry[] {
  const use = readTerms(cells[columns.use ?? -1]).filter((term) => !NO_PREFERRED_TERM.test(term));
  const reason = (cells[columns.reason ?? -1]?.text ?? "").normalize("NFC").replace(/\s+/g, " ");
  return readTerms(cells[columns.banned]).map((term) => ({ term, use, reason }));
}
