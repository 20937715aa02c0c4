import { lazy, loadPackage } from "../lazy.ts";

export interface TableCell {
  /** The cell as a reader sees it, without Markdown marks. A `<br>` is a line break. */
  text: string;
  /** The same in order, with code spans and line breaks apart from the text around them. */
  parts: { kind: "text" | "code" | "break"; text: string }[];
  /** As it was typed, for a value such as `__tests__/**` that Markdown would take for marks. */
  source: string;
}

export interface TableRow {
  /** Counted from 1. */
  line: number;
  cells: TableCell[];
}

export interface Table {
  header: TableRow;
  rows: TableRow[];
  /** The line under which a new row belongs. */
  lastLine: number;
}

export interface MarkdownTables {
  tables: Table[];
  /** Lines that start with a pipe but belong to no table, as when the `|---|` line is missing or has too few cells. */
  strayRows: TableRow[];
}

const getParser = lazy(() => {
  const MarkdownIt = loadPackage("markdown-it") as typeof import("markdown-it").default;
  return new MarkdownIt({ html: true });
});

type Token = ReturnType<ReturnType<typeof getParser>["parse"]>[number];

/** Every GitHub-style table in a document, outside code blocks and comments, without its empty rows. */
export function parseTables(markdown: string): Table[] {
  return readTables(markdown).tables;
}

/** The tables as their writer meant them: a blank line or a comment ends none, and prose right below is no row. */
export function readTables(markdown: string): MarkdownTables {
  const lines = markdown.split(/\r\n|[\r\n]/);
  const tables: Table[] = [];
  const strayRows: TableRow[] = [];
  let table: { rows: TableRow[]; start: number } | undefined;
  let interrupted: Table | undefined;

  // Text from a web page has no-break spaces, and with one in its `| --- |` line a table is none.
  for (const token of getParser().parse(markdown.replaceAll("\u00a0", " "), {})) {
    const start = token.map?.[0] ?? 0;
    if (token.type === "table_open") table = { rows: [], start };
    else if (token.type === "tr_open") table?.rows.push({ line: start + 1, cells: [] });
    else if (token.type === "table_close" && table) {
      const [header, ...rows] = table.rows.filter(
        (row) => hasText(row) && lines[row.line - 1]?.includes("|"),
      );
      const lastLine = Math.max(table.start + 2, (rows.at(-1) ?? header)?.line ?? 0);
      interrupted = header && { header, rows, lastLine };
      if (interrupted) tables.push(interrupted);
      table = undefined;
    } else if (token.type === "inline" && table) table.rows.at(-1)?.cells.push(toCell(token));
    else if (token.type === "inline") {
      for (const [index, source] of token.content.split("\n").entries()) {
        const isRow = source.trimStart().startsWith("|");
        if (!isRow) interrupted = undefined;
        const row = { line: start + index + 1, cells: isRow ? splitRow(source) : [] };
        if (!hasText(row)) continue;
        (interrupted?.rows ?? strayRows).push(row);
        if (interrupted) interrupted.lastLine = row.line;
      }
    }
  }
  return { tables, strayRows };
}

/** Where each named column is in a row of headings, whatever their case, spacing or Unicode form. */
export function findColumns<Name extends string>(
  header: TableRow,
  spellings: Record<Name, readonly string[]>,
): Partial<Record<Name, number>> {
  // A heading in two languages is known by either.
  const headings = header.cells.map(({ text }) => [text, ...text.split(/[/\n]/)].map(foldHeading));
  const columns: Partial<Record<Name, number>> = {};
  for (const name of Object.keys(spellings) as Name[]) {
    const index = spellings[name]
      .map((spelling) => headings.findIndex((forms) => forms.includes(foldHeading(spelling))))
      .find((at) => at >= 0);
    if (index !== undefined) columns[name] = index;
  }
  return columns;
}

function foldHeading(heading: string): string {
  return heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\([^()]*\)|[^\p{L}\p{N}]/gu, "");
}

function hasText(row: TableRow): boolean {
  return row.cells.some((cell) => cell.text !== "");
}

function splitRow(source: string): TableCell[] {
  return source
    .trim()
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(/(?<!\\)\|/)
    .flatMap((cell) => getParser().parseInline(cell.trim().replaceAll("\\|", "|"), {}).map(toCell));
}

function toCell(inline: Token): TableCell {
  const parts: TableCell["parts"] = [];
  for (const token of inline.children ?? []) {
    const last = parts.at(-1);
    if (token.type === "code_inline") parts.push({ kind: "code", text: token.content });
    else if (token.type === "html_inline" && /^<br\b/i.test(token.content))
      parts.push({ kind: "break", text: "\n" });
    else if (token.type !== "text") continue;
    else if (last?.kind === "text") last.text += token.content;
    else parts.push({ kind: "text", text: token.content });
  }
  const text = parts.map((part) => part.text).join("");
  return { text: text.trim(), parts, source: inline.content };
}
