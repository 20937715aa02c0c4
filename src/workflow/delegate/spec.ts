import { normalizePattern } from "../ledger/patterns.ts";
import { readPaths } from "../ledger/prd-cells.ts";
import { parseOutline } from "../../platform/markdown/outline.ts";
import { findColumns, parseTables } from "../../platform/markdown/tables.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { readPathEntry, readSymbolEntry, type SpecSymbol } from "./spec-entries.ts";

const ACTIONS = {
  create: /\b(?:create[ds]?|new|add(?:ed|s)?)\b|생성|신규|추가|새 파일/i,
  change: /\b(?:change[ds]?|modif(?:y|ied)|edit(?:ed|s)?|update[ds]?)\b|수정|변경/i,
  delete: /\b(?:delete[ds]?|remove[ds]?)\b|삭제|제거/i,
};
const SYMBOLS = /\b(?:symbols?|exports?)\b|심볼|심벌/i;
const FILES = /\bfiles?\b|파일/i;
const NEGATION = /\b(?:not|never|don't|unchanged|read|reference)\b|금지|않|참고/i;
const LIST_ITEM = /^(\s*)(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?(.*)/;
/** `create: a.ts`, ``**Delete** `a.ts` `` and a bare `Create:` above a list. */
const LABEL = /^[*_[]*(\p{L}[\p{L} ]{0,24}?)(?:[*_\]]*:[*_]*|[*_\]]+|(?=\s+`)|(?=\s+\S*[./]\w\S*$))\s*(.*)/u;

/** `touch` is a file that is listed with no word on what happens to it. */
type FileAction = keyof typeof ACTIONS | "touch";
type Section = FileAction | "symbols";

export interface Spec {
  files: { path: string; action: FileAction }[];
  symbols: SpecSymbol[];
}

/** Reads the files and symbols from lists under headings, from labelled lines, or from a table. */
export function parseSpec(name: string, markdown: string): Spec {
  const spec: Spec = { files: [], symbols: [] };
  const text = markdown
    .normalize("NFC")
    .replaceAll("\u00a0", " ")
    .replace(/<!--[^]*?(?:-->|$)/g, (comment) => comment.replace(/[^\n]/g, ""));
  const { lines, headings, codeLines } = parseOutline(text);
  const headingAt = new Map(headings.map((heading) => [heading.start, heading]));
  const sections: (Section | undefined)[] = [];
  let current: { section: Section | undefined; indent?: number } = { section: undefined };

  for (const [index, line] of lines.entries()) {
    const heading = headingAt.get(index);
    if (heading) {
      // The document's title says what the work is, in words such as "add" that mean nothing here.
      const isTitle = heading === headings[0] && heading.level === 1 && heading.text.split(" ").length > 1;
      sections.length = heading.level;
      sections[heading.level] = isTitle ? undefined : classify(heading.text);
      current = { section: NEGATION.test(heading.text) ? undefined : sections.findLast(Boolean) };
    } else if (!codeLines.has(index)) {
      const [, indent, item = line.trim()] = LIST_ITEM.exec(line) ?? [];
      const [, label = "", rest = ""] = LABEL.exec(item) ?? [];
      const labelled = label.split(" ").length <= 3 ? classify(label) : undefined;
      if (labelled && rest === "") current = { section: labelled };
      else if (labelled && (indent !== undefined || item.includes(":"))) readItem(spec, labelled, rest);
      // What is indented below an entry describes it.
      else if (
        indent !== undefined &&
        current.section &&
        indent.length <= (current.indent ??= indent.length)
      ) {
        readItem(spec, current.section, item);
      }
    }
  }
  readTables(spec, text);
  if (spec.files.length > 0) return spec;
  throw new GuardlintError(
    `${name} lists no files. List them under the headings "Create", "Change" and "Delete", and new names under "Symbols".`,
  );
}

function classify(words: string): Section | undefined {
  if (NEGATION.test(words)) return undefined;
  const actions = (["create", "change", "delete"] as const).filter((action) => ACTIONS[action].test(words));
  if (SYMBOLS.test(words) && !FILES.test(words)) return actions.includes("delete") ? undefined : "symbols";
  if (actions.length === 1 && !/^changes$/i.test(words.trim())) return actions[0];
  return actions.length > 0 || FILES.test(words) ? "touch" : undefined;
}

function readItem(spec: Spec, section: Section, item: string): void {
  const { paths, remark } = readPathEntry(item);
  // "Add" heads new files and new names alike.
  if (section === "symbols" || (section === "create" && paths.length === 0 && item.startsWith("`"))) {
    spec.symbols.push(...readSymbolEntry(item));
    return;
  }
  const action = section === "touch" ? toAction(remark) : section;
  for (const path of paths) spec.files.push({ path, action });
}

function toAction(word: string): FileAction {
  const section = classify(word);
  return section === undefined || section === "symbols" ? "touch" : section;
}

function readTables(spec: Spec, text: string): void {
  for (const { header, rows } of parseTables(text)) {
    const columns = findColumns(header, {
      file: ["File", "Files", "Path", "파일", "경로"],
      action: ["Action", "Operation", "Op", "Change", "작업", "동작", "구분", "변경"],
      symbols: ["Symbols", "Symbol", "Symbols to add", "Exports", "심볼", "심벌"],
    });
    if (columns.file === undefined || (columns.action ?? columns.symbols) === undefined) continue;
    for (const { cells } of rows) {
      const paths = readPaths(cells[columns.file]).map(normalizePattern);
      const action = toAction(cells[columns.action ?? -1]?.text.split(" ")[0] ?? "");
      for (const path of paths) spec.files.push({ path, action });
      for (const part of cells[columns.symbols ?? -1]?.source.split(/<br[^>]*>/i) ?? []) {
        if (action !== "delete")
          spec.symbols.push(...readSymbolEntry(part, paths.length === 1 ? paths[0] : undefined));
      }
    }
  }
}
