import path from "node:path";
import { removeFile } from "../../../platform/files/write.ts";
import { git, splitNul, tryGit } from "../../../platform/git/run.ts";
import { loadConfig } from "../../../project/config/load.ts";
import { DOCS_FOLDER } from "../../../project/paths/memory.ts";
import { getState, type Database } from "../database.ts";
import { getImportedFolders, isInFolder } from "../folders.ts";
import { isLive, mirrorsFile, type Row } from "../row.ts";
import { getRow, selectRows } from "../rows.ts";
import {
  getKeyOfFile,
  getRevisionKey,
  listCommittedFiles,
  readFolderFiles,
  recordFolder,
  writeRowFile,
} from "./files.ts";

/**
 * Writes a row that has just changed where git carries it. A team with a remote has chosen
 * to keep its rows out of the repository, as has someone who imports files that git does not see.
 */
export function keepInGit(database: Database, root: string, id: string): void {
  const row = getRow(database, id);
  const isInGit = listCommittedFiles(root).some((name) => name.startsWith(`${id}-`));
  if (!row) return;
  if (!isInGit && (loadConfig(root).docs.remote !== undefined || hasPrivateSource(root, row))) return;
  // A conflict is settled by changing one side, and other clones have to see the same other side.
  const copies = selectRows(database, "data ->> 'conflict_of' = ?", id);
  for (const each of [row, ...(isInGit ? copies : [])]) writeRevision(root, each);
}

/** Writes all that this machine alone has. Returns the number of new files. */
export function keepAllInGit(database: Database, root: string): number {
  const folders = getImportedFolders(database).filter((folder) => recordFolder(root, folder));
  return folders.length + findLocalOnlyRows(database, root).filter((row) => writeRevision(root, row)).length;
}

/** The rows that, as they now stand, are in no remote, on no branch, and in no file that git would commit. */
export function findLocalOnlyRows(database: Database, root: string): Row[] {
  const unshared = selectRows(database, "is_shared = 0");
  if (unshared.length === 0) return [];
  const listed = git(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  const files = new Set(splitNul(listed.normalize("NFC")));
  const onBranches = tryGit(root, ["log", "--all", "-z", "--format=", "--name-only", "--", DOCS_FOLDER]);
  const rowFiles = [...files, ...splitNul(onBranches)].filter((file) => file.startsWith(`${DOCS_FOLDER}/`));
  const keys = new Set(rowFiles.map(getKeyOfFile));
  const ids = new Set([...keys].map((key) => key.split("-")[0]));
  const folders = readFolderFiles(root, []);
  const absent = getState(database, "absent") ?? "";
  const isImportedByClones = ({ source = "", imported }: Row) =>
    files.has(source) &&
    (imported?.tickets !== undefined || folders.some((folder) => isInFolder(folder, source)));

  return unshared.filter((row) => {
    if (keys.has(getRevisionKey(row)) || absent.includes(row.id)) return false;
    return isLive(row) ? !(mirrorsFile(row) && isImportedByClones(row)) : ids.has(row.id);
  });
}

function hasPrivateSource(root: string, { source }: Row): boolean {
  if (source === undefined) return false;
  return path.isAbsolute(source) || tryGit(root, ["check-ignore", "--", source]) !== undefined;
}

function writeRevision(root: string, row: Row): boolean {
  const names = listCommittedFiles(root).filter((name) => name.startsWith(`${row.id}-`));
  if (names.some((name) => getKeyOfFile(name) === getRevisionKey(row))) return false;
  writeRowFile(root, row);
  if (names.length > 0) removeDrafts(root, row);
  return true;
}

/** Text that was replaced or removed before git saw it stays out of the repository. Deleting more could conflict. */
function removeDrafts(root: string, { id, history }: Row): void {
  const earlier = history.map((_, length) => getRevisionKey({ id, history: history.slice(0, length) }));
  for (const file of splitNul(git(root, ["ls-files", "-z", "--others", "--", DOCS_FOLDER]))) {
    if (earlier.includes(getKeyOfFile(file))) removeFile(path.join(root, file));
  }
}
