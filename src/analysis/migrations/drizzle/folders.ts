import type { Tree } from "../../../platform/git/tree.ts";
import type { FileHistory } from "../../history/file-history.ts";
import { createHistoryMemo } from "../../history/history-memo.ts";
import { lazy } from "../../../platform/lazy.ts";
import { createMemo } from "../../../platform/memo.ts";
import { exists, findByEnding, joinPath } from "../files.ts";
import { listJournals, readJournal, type JournalEntry } from "./journal.ts";
import { getOutFolder, JOURNAL } from "./paths.ts";

const FOLDER_LAYOUT = /(?:^|\/)(\d{14}_[^/]*)\/migration\.sql$/;

/** One of Drizzle's `out` folders in the base, and what has become of it. Paths are from the repository's root. */
export interface MigrationFolder {
  basePath: string;
  /** Another than `basePath` when the folder was moved as a whole, which no database notices. */
  path: string;
  /** The base's journal. `undefined` in the 1.0 layout. */
  entries: JournalEntry[] | undefined;
  /** Whether `drizzle-kit up` has replaced the journal with the 1.0 layout. */
  isUpgraded: boolean;
  migrations: Migration[];
}

export interface Migration {
  name: string;
  basePath: string;
  /** Where its SQL has to be now. */
  path: string;
}

interface BaseFolder extends Pick<MigrationFolder, "basePath" | "entries"> {
  /** Paths from the folder. */
  files: { name: string; file: string; upgraded?: string }[];
}

const baseFolders = createMemo<BaseFolder[]>();
const currentFolders = createHistoryMemo<MigrationFolder[]>();

export function getMigrationFolders(linted: FileHistory): MigrationFolder[] {
  return currentFolders(linted, (history) => {
    const { baseTree } = history;
    const folders = baseFolders(baseTree, "", () => findBaseFolders(baseTree));
    const getNewFolders = lazy(() => {
      const files = findByEnding(history, [JOURNAL, "migration.sql"]);
      const known = new Set(folders.map(({ basePath }) => basePath));
      return [...new Set(files.map(getOutFolder))].filter((folder) => !known.has(folder));
    });
    return folders.map((folder) => follow(history, folder, getNewFolders));
  });
}

function follow(
  history: FileHistory,
  { basePath, entries, files }: BaseFolder,
  getNewFolders: () => string[],
): MigrationFolder {
  const has = (folder: string, file: string | undefined) =>
    file !== undefined && exists(history, joinPath(folder, file));
  const holdsAny = (folder: string) =>
    files.some(({ file, upgraded }) => has(folder, file) || has(folder, upgraded));
  const isInPlace = has(basePath, JOURNAL) || holdsAny(basePath);
  const path = isInPlace ? basePath : (getNewFolders().find(holdsAny) ?? basePath);
  const isUpgraded = !has(path, JOURNAL) && files.some(({ upgraded }) => has(path, upgraded));
  const migrations = files.map(({ name, file, upgraded = file }) => ({
    name,
    basePath: joinPath(basePath, file),
    path: joinPath(path, isUpgraded ? upgraded : file),
  }));
  return { basePath, path, entries, isUpgraded, migrations };
}

function findBaseFolders(tree: Tree): BaseFolder[] {
  const paths = tree.entries().map((entry) => entry.path);
  const journals = listJournals(tree);
  const folders = new Map(
    journals.map((journal) => [getOutFolder(journal), readJournalFolder(tree, journal)]),
  );

  // Prisma lays its migrations out in the same way, but has no snapshots. Some teams do not commit Drizzle's.
  const sqlFiles = paths.filter((file) => FOLDER_LAYOUT.test(file));
  const isDrizzles = (file: string) =>
    /(?:^|\/)drizzle$/.test(getOutFolder(file)) ||
    tree.find(file.replace(/migration\.sql$/, "snapshot.json")) !== undefined;
  for (const basePath of sqlFiles.filter(isDrizzles).map(getOutFolder)) {
    if (!folders.has(basePath)) folders.set(basePath, { basePath, entries: undefined, files: [] });
  }
  for (const file of sqlFiles) {
    const name = FOLDER_LAYOUT.exec(file)?.[1] ?? "";
    folders.get(getOutFolder(file))?.files.push({ name, file: `${name}/migration.sql` });
  }
  return [...folders.values()];
}

/** SQL that the journal does not name never ran, so it is no migration. */
function readJournalFolder(tree: Tree, journal: string): BaseFolder {
  const basePath = getOutFolder(journal);
  const entries = readJournal(tree, journal);
  const files = entries.map((entry) => ({
    name: entry.tag,
    file: `${entry.tag}.sql`,
    upgraded: getUpgradedFile(entry),
  }));
  return { basePath, entries, files: files.filter(({ file }) => tree.find(joinPath(basePath, file))) };
}

/** Where drizzle-kit 1.0's `up` puts an entry's SQL: the tag's prefix gives way to `when` in UTC. */
function getUpgradedFile({ tag, when }: JournalEntry): string | undefined {
  const date = new Date(when ?? NaN);
  if (Number.isNaN(date.getTime())) return undefined;
  const stamp = date.toISOString().replace(/\D/g, "").slice(0, 14);
  return `${stamp}_${tag.split("_").slice(1).join("_")}/migration.sql`;
}
