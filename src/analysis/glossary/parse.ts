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

/** Words that add nothing to a heading, as in "List of words to avoid" and "금지어 목록". */
const FILLER =
  /\b(?:list|of(?= \w)|to|terms?|words?|wordings?|phrases?|expressions?)\b|목록|리스트|일람|모음|용어|단어|표현|문구|어휘|들$/gi;

/** Each without its filler. */
const HEADINGS = {
  banned:
    list(`banned, forbidden, prohibited, disallowed, avoid, don't use, do not use, never use, don't say, do not say,
    instead of, 금지어, 금지, 금지된, 금지할, 금칙어, 금기어, 사용 금지, 사용 금지어, 지양, 지양할, 피할, 피해야 할, 쓰지 말 것,
    쓰지 않는`),
  use: list(`use instead, instead, instead use, say instead, write instead, use, say, write, preferred, prefer, recommended, replacement,
    replacements, replace with, alternative, alternatives, 대체어, 대체, 대체할, 대신, 대신 쓸, 대신 쓸 말, 대신 쓸 것, 권장어, 권장, 순화어`),
  reason: list("reason, reasons, why, rationale, note, notes, 이유, 사유, 비고, 설명"),
};

/** Headings that only a table of banned terms has. */
const SURE_USE = ["use instead", "대체어"];

/** Headings that suggest one, whose table must not be passed over in silence. */
const SOUNDS_BANNED =
  /\b(?:banned|forbid(?:den)?|prohibited|disallowed|avoid|(?:block|black|deny)list(?:ed)?)\b|금지|금칙|지양|비권장|(?:쓰|사용하)지 ?[말않]|(?:쓰|사용하)면 안/i;
const SOUNDS_PREFERRED = /^prefer(?:red)?$|\binstead$|^(?:순화|권장)어/i;
const ASKS_WHY = /\b(?:why|reasons?)\b|이유|사유/i;

const NO_PREFERRED_TERM = /^(?:n\/a|none|tbd|없음)$/i;

/** A quick look: whether a line with a `|` holds a heading for banned terms. */
export function mayBeGlossary(markdown: string): boolean {
  const words = HEADINGS.banned.map((heading) => heading.replace(/[ ']/g, ".?")).join("|");
  const heading = new RegExp(words, "i");
  return markdown.split("\n").some((line) => line.includes("|") && heading.test(line.normalize()));
}

/** The tables of banned terms in a Markdown document. Throws where a part of one could be lost unnoticed. */
export function parseGlossary(
  markdown: string,
  name: string,
  onSkipped?: (problem: string) => void,
): GlossaryTable[] {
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
    if (!table && seemsToBanTerms(header)) {
      onSkipped?.(
        `The table at ${name}:${header.line} bans nothing, since no column is known to hold the banned terms. Head that column "Banned" or "금지어".`,
      );
    }
  }
  refuseLostRow(found, strayRows, name);
  return found;
}

/** A table of definitions may lead with "Preferred term", so that heading counts only in a later column. */
function seemsToBanTerms(header: TableRow): boolean {
  const plain = withoutFiller(header);
  return (
    findColumns(plain, { use: SURE_USE }).use !== undefined ||
    plain.cells.some(({ text }) => SOUNDS_BANNED.test(text) && !ASKS_WHY.test(text)) ||
    plain.cells.slice(1).some(({ text }) => SOUNDS_PREFERRED.test(text.trim()))
  );
}

/** A row that was added below some prose looks like an entry to its writer, but is none. */
function refuseLostRow(tables: GlossaryTable[], strayRows: TableRow[], name: string): void {
  const widths = new Set(tables.map(({ header }) => header.cells.length));
  const lost = strayRows.find(({ cells }) => widths.has(cells.length));
  if (lost) throw new GuardlintError(`The row at ${name}:${lost.line} is in no table. Move it into one.`);
}

function withoutFiller(row: TableRow): TableRow {
  const cells = row.cells.map((cell) => ({ ...cell, text: cell.text.normalize("NFC").replace(FILLER, "") }));
  return { ...row, cells };
}

function getColumns(row: TableRow): GlossaryTable["columns"] | undefined {
  const { banned, ...others } = findColumns(withoutFiller(row), HEADINGS);
  // "Term" alone heads a table of definitions. Next to "Use instead" it can only be the banned one.
  const { term, instead } = findColumns(row, { term: ["term", "word", "용어", "단어"], instead: SURE_USE });
  const column = banned ?? (instead === undefined ? undefined : term);
  return column === undefined ? undefined : { banned: column, ...others };
}

/** Stricter than for a table's first row, since `| avoid | prefer |` may well be an entry. */
function isFullHeader(row: TableRow): boolean {
  const { banned, other } = findColumns(withoutFiller(row), {
    banned: ["banned", "금지어"],
    other: [...SURE_USE, "reason", "이유"],
  });
  return banned !== undefined && other !== undefined;
}

function readRow({ cells }: TableRow, columns: GlossaryTable["columns"]): GlossaryEntry[] {
  const use = readTerms(cells[columns.use ?? -1]).filter((term) => !NO_PREFERRED_TERM.test(term));
  const reason = (cells[columns.reason ?? -1]?.text ?? "").normalize("NFC").replace(/\s+/g, " ");
  return readTerms(cells[columns.banned]).map((term) => ({ term, use, reason }));
}
