import { decodeSource } from "../../../platform/files/read.ts";
import { toAbsolute, type FileHistory } from "../../history/file-history.ts";
import { createMemo } from "../../../platform/memo.ts";
import { exists, joinPath } from "../files.ts";
import { digest, findChangedLines, normalizeSql, RULE } from "../finding.ts";
import type { Migration, MigrationFolder } from "./folders.ts";
import { EFFECTS, type MigrationFinding } from "./messages.ts";

export interface MissingMigration {
  migration: Migration;
  /** A new file in the same folder that has its SQL. */
  renamed: string | undefined;
  finding: MigrationFinding;
}

const missingByFolder = createMemo<MissingMigration[]>();

export function findSqlEdit(history: FileHistory, migration: Migration, text: string): MigrationFinding[] {
  const before = readBaseSql(history, migration);
  if (normalizeSql(before) === normalizeSql(text)) return [];
  return [
    {
      ...toSubject(migration, before, text),
      messageId: "sqlEdited",
      data: { name: migration.name },
      range: findChangedLines(before, text),
    },
  ];
}

/** The base's migrations whose SQL file is not where it has to be. */
export function findMissingMigrations(history: FileHistory, folder: MigrationFolder): MissingMigration[] {
  return missingByFolder(folder, "", () => {
    const missing = folder.migrations.filter(({ path }) => !exists(history, path));
    const newFiles = missing.length > 0 ? indexNewFiles(history, folder) : undefined;
    return missing.map((migration) => {
      const before = readBaseSql(history, migration);
      const renamed = newFiles?.get(digest(before));
      const effect = migration.path.endsWith("/migration.sql")
        ? EFFECTS.renamedFolder
        : EFFECTS.renamedInJournal;
      const finding: MigrationFinding = {
        ...toSubject(migration, before, undefined),
        messageId: renamed === undefined ? "sqlDeleted" : "sqlRenamed",
        data: { name: migration.name, file: migration.path, renamed: renamed ?? "", effect },
        range: [0, 0],
      };
      return { migration, renamed, finding };
    });
  });
}

function toSubject({ name, basePath }: Migration, before: string, after: string | undefined) {
  const subject = {
    migration: name,
    before: digest(before),
    after: after === undefined ? null : digest(after),
  };
  return { rule: RULE, path: basePath, subject };
}

function readBaseSql({ baseTree }: FileHistory, migration: Migration): string {
  return decodeSource(baseTree.read(migration.basePath) ?? new Uint8Array());
}

/** The folder's SQL files that are no migration of the base, by digest. */
function indexNewFiles(history: FileHistory, folder: MigrationFolder): Map<string, string> {
  const { view } = history.scope;
  const known = new Set(folder.migrations.map(({ path }) => path));
  const files = view
    .list(toAbsolute(history, folder.path))
    .map((name) => joinPath(folder.path, name.endsWith(".sql") ? name : `${name}/migration.sql`))
    .filter((file) => !known.has(file));
  return new Map(
    files.flatMap((file) => {
      const bytes = view.read(toAbsolute(history, file));
      return bytes ? [[digest(decodeSource(bytes)), file] as const] : [];
    }),
  );
}
