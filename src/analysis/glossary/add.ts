import { withLock } from "../../platform/files/lock.ts";
import { resolveLinks } from "../../platform/files/paths.ts";
import { readText } from "../../platform/files/read.ts";
import { writeFile } from "../../platform/files/write.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { foldTerm } from "./fold.ts";
import { STARTER_GLOSSARY } from "../../project/paths/glossary.ts";
import { createMatcher } from "./matcher.ts";
import { parseGlossary, type GlossaryEntry, type GlossaryTable } from "./parse.ts";

export interface NewTerm {
  term: string;
  use?: string;
  reason?: string;
}

const NEW_TABLE = ["| Banned | Use instead | Reason |", "| ------ | ----------- | ------ |"];
/** Letters, digits and marks that mean nothing to Markdown or to the reader of a cell. */
const PLAIN_TERM = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} .!?+#%|'-]*$/u;

/**
 * Adds a row to the glossary at `file`, which people know as `name`, and keeps every other byte.
 * Where the term is banned already, it changes nothing and returns that entry.
 */
export async function addTerm(
  file: string,
  name: string,
  input: NewTerm,
): Promise<GlossaryEntry | undefined> {
  const [term = "", use = "", reason = ""] = [input.term, input.use, input.reason].map((text) =>
    text?.normalize("NFC").replace(/\s+/g, " ").trim(),
  );
  if (foldTerm(term) === "") throw new GuardlintError("The term is empty. Name the word or phrase to ban.");
  if (foldTerm(term) === foldTerm(use))
    throw new GuardlintError("--use is the banned term itself. Name another.");
  const entry = { term, use: use ? [use] : [], reason };

  return withLock(resolveLinks(file), () => {
    const saved = readText(file, { keepBom: true }) ?? "";
    const markdown = saved.trim() === "" ? STARTER_GLOSSARY : saved;
    const tables = parse(markdown, name);
    const entries = tables.flatMap((table) => table.entries);
    const existing = entries.find((other) => isSameTerm(other.term, term));
    if (existing) return existing;
    refuseLoosening(entries, use);

    const updated = insertRow(markdown, tables, entry);
    const entriesAfter = parse(updated, name).flatMap((table) => table.entries);
    const isReadBack = entriesAfter.some((other) => other.term === term && other.use.join() === use);
    if (!isReadBack || entriesAfter.length !== entries.length + 1) {
      throw new GuardlintError(
        `A row for "${term}" would not read back from ${name} as given, so nothing was added. Check the term and --use, and that the file has no unclosed code block or comment.`,
      );
    }
    writeFile(file, updated);
    return undefined;
  });
}

function parse(markdown: string, name: string): GlossaryTable[] {
  return parseGlossary(markdown.replace(/^\uFEFF/, ""), name);
}

function isSameTerm(a: string, b: string): boolean {
  return foldTerm(a).toLowerCase() === foldTerm(b).toLowerCase();
}

/** A preferred term is allowed with all that is in it, so one that holds a banned term would lift that ban. */
function refuseLoosening(entries: GlossaryEntry[], use: string): void {
  const [match] = createMatcher(entries)(foldTerm(use));
  if (match) {
    throw new GuardlintError(
      `--use "${use}" contains "${match.entry.term}", which is banned. Choose other words.`,
    );
  }
}

/** The row goes at the end of the last table that has a column for each given value, or else into a new table. */
function insertRow(
  markdown: string,
  tables: GlossaryTable[],
  { term, use: [use], reason }: GlossaryEntry,
): string {
  const newline = /\r\n|[\r\n]/.exec(markdown)?.[0] ?? "\n";
  const table = tables.findLast(
    ({ columns }) => (!use || columns.use !== undefined) && (!reason || columns.reason !== undefined),
  );
  const { banned, use: useColumn, reason: reasonColumn } = table?.columns ?? { banned: 0, use: 1, reason: 2 };
  const cells = Array.from({ length: table?.header.cells.length ?? 3 }, (_, column) => {
    if (column === banned) return toTermCell(term);
    if (column === useColumn) return use ? toTermCell(use) : "";
    return column === reasonColumn ? reason.replace(/[\\`*_[\]<>|~&]/g, "\\$&") : "";
  });
  const row = `| ${cells.join(" | ")} |`;
  if (!table)
    return markdown + [...(/[\r\n]$/.test(markdown) ? [""] : ["", ""]), ...NEW_TABLE, row, ""].join(newline);

  const lines = markdown.split(/(?<=\n|\r(?!\n))/);
  const last = lines[table.lastLine - 1] ?? "";
  // A table in a list item or a quotation goes on only with the same start.
  const indented = (/^[ \t>]*/.exec(last)?.[0] ?? "") + row;
  lines[table.lastLine - 1] = /[\r\n]$/.test(last) ? last + indented + newline : last + newline + indented;
  return lines.join("");
}

/** In backticks, a comma, slash or bracket is part of the term. */
function toTermCell(term: string): string {
  const escaped = term.replaceAll("|", "\\|");
  if (PLAIN_TERM.test(term) && !/^(?:or|또는) | '/.test(term)) return escaped;
  if (!term.includes("`")) return `\`${escaped}\``;
  let fence = "``";
  while (term.includes(fence)) fence += "`";
  return `${fence} ${escaped} ${fence}`;
}
