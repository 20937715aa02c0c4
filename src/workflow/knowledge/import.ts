import { readdirSync } from "node:fs";
import path from "node:path";
import { resolveLinks } from "../../platform/files/paths.ts";
import { getStats } from "../../platform/files/read.ts";
import { ANTI_PATTERNS_FILE } from "../../project/paths/memory.ts";
import { getErrorMessage, GuardlintError } from "../../platform/errors.ts";
import type { Database } from "./database.ts";
import { importFile, toSource, type ImportOptions } from "./import-file.ts";
import { parseMarkdownFile, readDocument, type MarkdownFile } from "./markdown-file.ts";

export interface ImportReport {
  added: number;
  updated: number;
  unchanged: number;
  /** Why each file that was left out could not be read. */
  skipped: string[];
  warnings: string[];
}

const MARKDOWN_FILE = /\.(?:mdx?|markdown)$/i;
/** One transaction each: a search beside a long import waits briefly, and a kill loses little. */
const FILES_PER_BATCH = 100;

/** Makes a row of each Markdown file below `start`. It only reads the files. */
export function importFolder(
  database: Database,
  root: string,
  start: string,
  options: ImportOptions & { onProgress?: (done: number, total: number) => void },
): ImportReport {
  const files = listMarkdownFiles(start).filter((file) => toSource(root, file) !== ANTI_PATTERNS_FILE);
  const report: ImportReport = { added: 0, updated: 0, unchanged: 0, skipped: [], warnings: [] };

  function importOne(file: string): void {
    const source = toSource(root, file);
    let parsed: MarkdownFile;
    try {
      parsed = parseMarkdownFile(readDocument(file, source));
    } catch (error) {
      report.skipped.push(getErrorMessage(error));
      return;
    }
    const { outcome, warning } = importFile(database, root, source, parsed, options);
    report[outcome]++;
    if (parsed.warning !== undefined) report.warnings.push(`${source}: ${parsed.warning}.`);
    if (warning !== undefined) report.warnings.push(warning);
  }

  for (let done = 0; done < files.length; done += FILES_PER_BATCH) {
    database.write(() => {
      files.slice(done, done + FILES_PER_BATCH).forEach(importOne);
    });
    options.onProgress?.(Math.min(done + FILES_PER_BATCH, files.length), files.length);
  }
  return report;
}

function listMarkdownFiles(start: string): string[] {
  const stats = getStats(start);
  if (!stats) throw new GuardlintError(`${start} does not exist.`);
  const real = resolveLinks(path.resolve(start));
  const files = stats.isDirectory()
    ? [...walk(real)].sort()
    : [real].filter((file) => MARKDOWN_FILE.test(file));
  if (files.length === 0 && !stats.isDirectory())
    throw new GuardlintError(`${start} is not a folder or a Markdown file.`);
  return files;
}

/** Links to folders are not followed, so there are no cycles. */
function* walk(folder: string): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) yield* walk(file);
    else if (MARKDOWN_FILE.test(entry.name)) yield file;
  }
}
