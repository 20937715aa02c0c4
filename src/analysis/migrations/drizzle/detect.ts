import type { Detector } from "../../history/check.ts";
import type { FileHistory } from "../../history/file-history.ts";
import { groupBy } from "../../../platform/group-by.ts";
import { createMemo } from "../../../platform/memo.ts";
import { exists, joinPath } from "../files.ts";
import { getMigrationFolders, type Migration, type MigrationFolder } from "./folders.ts";
import { findJournalDeletion, findJournalEdits } from "./journal-edits.ts";
import type { MigrationFinding, MigrationMessageId } from "./messages.ts";
import { getOutFolder, isJournal, JOURNAL } from "./paths.ts";
import { findMissingMigrations, findSqlEdit } from "./sql-edits.ts";
import { findUnlistedSql } from "./unlisted-sql.ts";

const migrationsByPath = createMemo<Map<string, Migration>>();
const lossesByPath = createMemo<Map<string, MigrationFinding[]>>();

/** What a journal or an SQL file, or its absence, does to the migrations of the base. */
export const detectMigrationEdits: Detector<MigrationMessageId> = (history, text) => {
  const folders = getMigrationFolders(history);
  if (text === undefined) return folders.flatMap((folder) => findDeleted(history, folder));
  if (isJournal(history.path)) {
    const folder = folders.find(({ path }) => path === getOutFolder(history.path));
    return findJournalEdits(history, folder, text);
  }
  const findings = folders.flatMap((folder) => findInSql(history, folder, text));
  return findings.length > 0 ? findings : findUnlistedSql(history, folders, text);
};

function findDeleted(history: FileHistory, folder: MigrationFolder): MigrationFinding[] {
  if (history.path === joinPath(folder.basePath, JOURNAL)) return findJournalDeletion(history, folder);
  const byPath = lossesByPath(folder, "", () =>
    groupBy(
      findMissingMigrations(history, folder).map(({ finding }) => finding),
      ({ path }) => path.normalize(),
    ),
  );
  return byPath.get(history.path.normalize()) ?? [];
}

function findInSql(history: FileHistory, folder: MigrationFolder, text: string): MigrationFinding[] {
  if (!history.path.startsWith(joinPath(folder.path, ""))) return [];
  const missing = findMissingMigrations(history, folder);
  const byPath = migrationsByPath(
    folder,
    "",
    () => new Map(folder.migrations.map((each) => [each.path.normalize(), each])),
  );
  const migration = byPath.get(history.path.normalize());
  if (!migration)
    return missing.filter(({ renamed }) => renamed === history.path).map(({ finding }) => finding);

  // ESLint never visits a deleted file. Where no journal speaks for it, the folder's first migration does.
  const speaksForFolder =
    !exists(history, joinPath(folder.path, JOURNAL)) &&
    folder.migrations.find(({ path }) => exists(history, path)) === migration;
  const deleted = missing.filter(({ renamed }) => renamed === undefined).map(({ finding }) => finding);
  return [
    ...findSqlEdit(history, migration, text),
    ...(speaksForFolder ? [...findJournalDeletion(history, folder), ...deleted] : []),
  ];
}
