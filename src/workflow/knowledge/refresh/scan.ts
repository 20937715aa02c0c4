import path from "node:path";
import { getStamp, getStats, listFolder } from "../../../platform/files/read.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { getErrorMessage } from "../../../platform/errors.ts";
import { LEDGER_FOLDER } from "../../../project/paths/ledger.ts";
import { ANTI_PATTERNS_FILE, DOCS_FOLDER, MEMORY_STORE } from "../../../project/paths/memory.ts";
import type { Database } from "../database.ts";
import { getImportedFolders, listMarkdownFiles, type ImportedFolder } from "../folders.ts";

export interface ScannedFolder extends ImportedFolder {
  /** The checkout that it was looked for in. */
  root: string;
  stamps: [file: string, stamp: string | undefined][];
  problem?: string;
}

/** How the files that the index follows stand now. It reads none of them, since every search waits for it. */
export function scanFiles(database: Database, repository: Repository) {
  const { root } = repository;
  return {
    committed: stampFolder(root, DOCS_FOLDER),
    ledgers: stampFolder(root, LEDGER_FOLDER),
    folders: getImportedFolders(database).flatMap((folder) => scanFolder(folder, repository)),
    others: [MEMORY_STORE, ANTI_PATTERNS_FILE].map((file) => getStamp(path.join(root, file))),
  };
}

export function stampFolder(root: string, folder: string): string {
  return listFolder(path.join(root, folder))
    .map((name) => getStamp(path.join(root, folder, name)))
    .join();
}

function scanFolder(folder: ImportedFolder, repository: Repository): ScannedFolder[] {
  const unread = { ...folder, root: repository.root, stamps: [] };
  try {
    // A folder that git ignores, or has yet to see, is in the main checkout alone.
    const root = [repository.root, repository.mainRoot].find((at) => getStats(path.resolve(at, folder.path)));
    // Outside the repository, no commit holds what is gone, so the rows stay.
    if (root === undefined) return path.isAbsolute(folder.path) ? [] : [unread];
    const files = listMarkdownFiles(path.resolve(root, folder.path));
    return [{ ...folder, root, stamps: files.map((file) => [file, getStamp(file)]) }];
  } catch (error) {
    return [{ ...unread, problem: getErrorMessage(error) }];
  }
}
