import path from "node:path";
import { getStats } from "../../../platform/files/read.ts";
import { getErrorMessage } from "../../../platform/errors.ts";
import { ANTI_PATTERNS_FILE } from "../../../project/paths/memory.ts";
import { getState, setState, type Database } from "../database.ts";
import { isInFolder } from "../folders.ts";
import { importFile, isOwnFile, toSource } from "../import-file.ts";
import { indexRow, removeFromIndex } from "../indexing.ts";
import { parseMarkdownFile, readDocument } from "../markdown-file.ts";
import { deriveId, isLive, mirrorsFile } from "../row.ts";
import { getRow } from "../rows.ts";
import type { ScannedFolder } from "./scan.ts";

interface SeenFile {
  stamp?: string;
  hash?: string;
  /** The index holds the file's text, and the row a later one. */
  isBehind?: boolean;
}

/**
 * Imports the files that are new or changed, and hides the rows of those that are gone. Such a row is not removed,
 * since another branch or worktree may have its file. Returns what the person should hear of.
 */
export function followFolders(database: Database, folders: ScannedFolder[], problems: string[]): string[] {
  const notes: string[] = [];
  // The innermost folder comes last, and gives the type.
  const files = new Map(
    folders.flatMap((folder) =>
      folder.stamps.map(([file, stamp]) => [toSource(folder.root, file), { file, stamp, folder }] as const),
    ),
  );
  files.delete(ANTI_PATTERNS_FILE);
  problems.push(...folders.flatMap(({ problem }) => problem ?? []));

  for (const [source, { file, stamp, folder }] of files) {
    const seen = JSON.parse(getState(database, `file:${source}`) ?? "{}") as SeenFile;
    if (seen.stamp === stamp) continue;
    if (!path.isAbsolute(source) && !isOwnFile(folder.root, file)) continue;
    let text: string;
    try {
      text = readDocument(file, source);
    } catch (error) {
      problems.push(getErrorMessage(error));
      continue;
    }
    const now = { ...seen, stamp, hash: deriveId(text) };
    if (now.hash !== seen.hash) {
      const options = { isAutomatic: true, folderType: folder.type };
      const { id, warning, earlier } = importFile(
        database,
        folder.root,
        source,
        parseMarkdownFile(text),
        options,
      );
      if (warning !== undefined && !earlier) notes.push(warning);
      const row = getRow(database, id);
      now.isBehind = earlier !== undefined && row !== undefined && mirrorsFile(row);
      if (isLive(row) && (now.isBehind || seen.isBehind)) {
        removeFromIndex(database, id);
        indexRow(database, now.isBehind && earlier ? { ...row, content: earlier } : row);
      }
    }
    setState(database, `file:${source}`, JSON.stringify(now));
  }

  const absent = database
    .all<{ id: string; source: string }>(
      "SELECT id, summary ->> 'source' AS source FROM documents WHERE source NOT NULL",
    )
    .filter(({ id, source }) => !files.has(source) && isGone(database, id, source, folders));
  setState(database, "absent", JSON.stringify(absent.map(({ id }) => id)));
  return notes;
}

function isGone(database: Database, id: string, source: string, folders: ScannedFolder[]): boolean {
  const folder = folders.findLast((candidate) => isInFolder(candidate, source));
  if (!folder || folder.problem || getStats(path.resolve(folder.root, source))) return false;
  const row = getRow(database, id);
  // A row that was edited, and the PRD that `ledger finish` filed, outlive their files.
  return row !== undefined && mirrorsFile(row) && !row.imported?.tickets;
}
