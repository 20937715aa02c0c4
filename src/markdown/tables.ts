import { lazy, loadPackage } from "../support/lazy.ts";

export interface TableCell {
  /** The cell as a reader sees it, without Markdown marks. A `<br>` is a line break. */
  text: string;
  /** The same in order, with code spans and line breaks apart from the text around them. */
  parts: { kind: "text" | "code" | "break"; text: string }[];
}

export interface TableRow {
  /** Counted from 1. */
  line: number;
  cells: TableCell[];
}

export interface Table {
  header: TableRow;
  rows: TableRow[];
}

const getParser = lazy(() => {
  const MarkdownIt = loadPackage("markdown-it") as typeof import("markdown-it").default;
  return new MarkdownIt({ html: true });
});

type Token = ReturnType<ReturnType<typeof getParser>["parse"]>[number];

/** Every GitHub-style table in a document, outside code blocks and comments, without its empty rows. */
export function parseTables(markdown: string): Table[] {
  const tables: Table[] = [];
  let rows: TableRow[] | undefined;
  for (const token of getParser().parse(markdown, {})) {
    if (token.type === "table_open") rows = [];
    else if (token.type === "tr_open") rows?.push({ line: (token.map?.[0] ?? 0) + 1, cells: [] });
    else if (token.type === "inline") rows?.at(-1)?.cells.push(toCell(token.children ?? []));
    else if (token.type === "table_close") {
      const [header, ...body] = rows?.filter((row) => row.cells.some((cell) => cell.text !== "")) ?? [];
      if (header) tables.push({ header, rows: body });
      rows = undefined;
    }
  }
  return tables;
}

/** Where each named column is in a row of headings, whatever their case, spacing or Unicode form. */
export function findColumns<Name extends string>(
  header: TableRow,
  spellings: Record<Name, readonly string[]>,
): Partial<Record<Name, number>> {
  const headings = header.cells.map((cell) => foldHeading(cell.text));
  const columns: Partial<Record<Name, number>> = {};
  for (const name of Object.keys(spellings) as Name[]) {
    const index = spellings[name]
      .map((spelling) => headings.indexOf(foldHeading(spelling)))
      .find((at) => at >= 0);
    if (index !== undefined) columns[name] = index;
  }
  return columns;
}

function foldHeading(heading: string): string {
  return heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\(.*\)|[^\p{L}\p{N}]/gu, "");
}

function toCell(tokens: Token[]): TableCell {
  const parts: TableCell["parts"] = [];
  for (const token of tokens) {
    const last = parts.at(-1);
    if (token.type === "code_inline") parts.push({ kind: "code", text: token.content });
    else if (token.type === "html_inline" && /^<br\b/i.test(token.content))
      parts.push({ kind: "break", text: "\n" });
    else if (token.type !== "text") continue;
    else if (last?.kind === "text") last.text += token.content;
    else parts.push({ kind: "text", text: token.content });
  }
  const text = parts.map((part) => part.text).join("");
  return { text: text.trim(), parts };
}
