import path from "node:path";
import { resolveLinks } from "../../platform/files/paths.ts";
import { getStats } from "../../platform/files/read.ts";
import { ANTI_PATTERNS_FILE } from "../../project/paths/memory.ts";
import { getErrorMessage, GuardlintError } from "../../platform/errors.ts";
import { recordFolder } from "./committed/files.ts";
import { loadCommittedFiles } from "./committed/load.ts";
import { keepInGit } from "./committed/share.ts";
import type { Database } from "./database.ts";
import { recoverImportedFolders } from "./earlier-folders.ts";
import { addImportedFolder, listMarkdownFiles } from "./folders.ts";
import { importFile, toSource, type ImportOptions } from "./import-file.ts";
import { parseMarkdownFile, readDocument, type MarkdownFile } from "./markdown-file.ts";
import { getRow } from "./rows.ts";

export interface ImportReport {
  added: number;
  updated: number;
  unchanged: number;
  /** Why each file that was left out could not be read. */
  skipped: string[];
  warnings: string[];
}

/** One transaction each: a search beside a long import waits briefly, and a kill loses little. */
const FILES_PER_BATCH = 100;

/** Makes a row of each Markdown file below `start`, which is kept current from then on. It only reads the files. */
export function importFolder(
  database: Database,
  root: string,
  start: string,
  options: ImportOptions & { onProgress?: (done: number, total: number) => void },
): ImportReport {
  const real = resolveLinks(path.resolve(start));
  const found = listMarkdownFiles(real);
  if (found.length === 0 && !getStats(real)?.isDirectory()) {
    throw new GuardlintError(
      `${start} ${getStats(real) ? "is not a folder or a Markdown file" : "does not exist"}.`,
    );
  }
  const files = found.filter((file) => toSource(root, file) !== ANTI_PATTERNS_FILE);
  const report: ImportReport = { added: 0, updated: 0, unchanged: 0, skipped: [], warnings: [] };
  const folder = database.write(() => {
    recoverImportedFolders(database, root);
    loadCommittedFiles(database, root, report.warnings);
    return addImportedFolder(database, { path: toSource(root, real) || ".", type: options.type });
  });
  recordFolder(root, folder);

  function importOne(file: string): void {
    const source = toSource(root, file);
    let parsed: MarkdownFile;
    try {
      parsed = parseMarkdownFile(readDocument(file, source));
    } catch (error) {
      report.skipped.push(getErrorMessage(error));
      return;
    }
    const { id, outcome, warning } = importFile(database, root, source, parsed, {
      ...options,
      folderType: folder.type,
    });
    // Other clones may have the row's removal, which only a later revision undoes.
    if (outcome === "added" && getRow(database, id)?.history.includes("removed"))
      keepInGit(database, root, id);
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
