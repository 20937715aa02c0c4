import path from "node:path";
import { readSource } from "../../../platform/files/read.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { getErrorMessage, GuardlintError } from "../../../platform/errors.ts";
import { ANTI_PATTERNS_FILE, DOCS_FOLDER, MEMORY_STORE } from "../../../project/paths/memory.ts";
import { loadCommittedFiles } from "../committed/load.ts";
import { getState, isWriteFailure, setState, type Database } from "../database.ts";
import { recoverImportedFolders } from "../earlier-folders.ts";
import { removeFromIndex } from "../indexing.ts";
import { deriveId } from "../row.ts";
import { indexAntiPatterns } from "./anti-patterns.ts";
import { followFolders } from "./imports.ts";
import { indexMemory } from "./memory.ts";
import { fileFinishedPrds } from "./prds.ts";
import { followRenamedFolders } from "./renamed-folders.ts";
import { scanFiles, stampFolder } from "./scan.ts";

/** Files whose entries are documents, but no rows: git shares the files themselves. */
const LISTS = [
  { file: ANTI_PATTERNS_FILE, type: "anti-pattern", state: "anti-patterns", index: indexAntiPatterns },
  { file: MEMORY_STORE, type: "memory", state: "memory", index: indexMemory },
] as const;

/** Brings the database up to date with this worktree. Call it within `database.write`. */
export function updateIndex(database: Database, repository: Repository) {
  const { root } = repository;
  const problems: string[] = [];
  recoverImportedFolders(database, root);
  const committed = stampFolder(root, DOCS_FOLDER);
  if (getState(database, "committed") !== deriveId(committed)) {
    loadCommittedFiles(database, root, problems);
    setState(database, "committed", problems.length === 0 ? deriveId(committed) : undefined);
  }

  followRenamedFolders(database, root);
  // Each stamp is older than the reading of its file, so that a change in between is seen next time.
  const scan = { ...scanFiles(database, repository), committed };
  fileFinishedPrds(database, root);
  const notes = followFolders(database, scan.folders, problems);

  for (const { file, type, state, index } of LISTS) {
    const text = readSource(path.join(root, file))?.replaceAll("\r\n", "\n") ?? "";
    if ((getState(database, state) ?? "") === text) continue;
    try {
      database.write(() => {
        for (const { id } of database.all<{ id: string }>("SELECT id FROM documents WHERE type = ?", type))
          removeFromIndex(database, id);
        if (text !== "") index(database, text);
        setState(database, state, text);
      });
    } catch (error) {
      if (!(error instanceof GuardlintError) || isWriteFailure(error)) throw error;
      problems.push(getErrorMessage(error));
    }
  }
  return { scan, problems, notes };
}
