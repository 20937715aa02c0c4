import path from "node:path";
import type BetterSqlite from "better-sqlite3";
import { makeFolder } from "../../platform/files/write.ts";
import { getSharedStatePath, type Repository } from "../../platform/git/repository.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { getSqlite } from "./sqlite.ts";

const VERSION = 1;
const BUSY_TIMEOUT_MS = 60_000;

export const TOKENIZER = "tokenize = 'porter unicode61 remove_diacritics 2 categories ''L* N* M*'''";
const INDEX_ONLY = `content = '', contentless_delete = 1, ${TOKENIZER}`;

// `rows` is the data. Every table after `state` is derived from it, and from the files of the worktree.
const SCHEMA = `
  CREATE TABLE rows (id TEXT PRIMARY KEY, is_shared INTEGER NOT NULL, data TEXT NOT NULL);
  CREATE INDEX rows_by_sharing ON rows (is_shared, id);
  CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE documents (key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, type TEXT NOT NULL, summary TEXT NOT NULL);
  CREATE INDEX documents_by_type ON documents (type);
  CREATE TABLE sections (key INTEGER PRIMARY KEY, heading TEXT NOT NULL, text TEXT NOT NULL);
  CREATE TABLE names (document INTEGER, name TEXT, PRIMARY KEY (document, name)) WITHOUT ROWID;
  CREATE INDEX names_by_name ON names (name);
  CREATE TABLE links (document INTEGER, name TEXT, kind TEXT, PRIMARY KEY (document, name, kind)) WITHOUT ROWID;
  CREATE INDEX links_by_name ON links (name);
  CREATE VIRTUAL TABLE document_terms USING fts5(title, heading, body, ${INDEX_ONLY});
  CREATE VIRTUAL TABLE section_terms USING fts5(heading, body, ${INDEX_ONLY});
  PRAGMA user_version = ${VERSION};
`;

/** The open knowledge base. Each statement is prepared once, and SQLite's errors come out naming the file. */
export interface Database {
  run(sql: string, ...parameters: unknown[]): void;
  all<Result>(sql: string, ...parameters: unknown[]): Result[];
  /** Runs `work` on one state of the database, whatever other processes write meanwhile. */
  read<T>(work: () => T): T;
  /** Applies all of `work` or none of it, one process at a time. */
  write<T>(work: () => T): T;
  close(): void;
}

export function getDatabasePath(repository: Repository): string {
  return getSharedStatePath(repository, "docs.db");
}

/** Opens the repository's knowledge base, and makes it if there is none. */
export function openDatabase(repository: Repository): Database {
  const file = getDatabasePath(repository);
  const Sqlite = getSqlite();
  const explain = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw error instanceof Sqlite.SqliteError ? describeFailure(file, error) : error;
    }
  };

  makeFolder(path.dirname(file));
  const connection = explain(() => new Sqlite(file, { timeout: BUSY_TIMEOUT_MS }));
  try {
    explain(() => {
      prepareSchema(connection, file);
    });
  } catch (error) {
    connection.close();
    throw error;
  }

  const statements = new Map<string, BetterSqlite.Statement>();
  function prepare(sql: string): BetterSqlite.Statement {
    const statement = statements.get(sql) ?? connection.prepare(sql);
    statements.set(sql, statement);
    return statement;
  }
  return {
    run: (sql, ...parameters) => void explain(() => prepare(sql).run(...parameters)),
    all: (sql, ...parameters) => explain(() => prepare(sql).all(...parameters) as never[]),
    read: (work) => explain(() => connection.transaction(work).deferred()),
    write: (work) => explain(() => connection.transaction(work).immediate()),
    close: () => void connection.close(),
  };
}

export function withDatabase<T>(repository: Repository, work: (database: Database) => T): T {
  const database = openDatabase(repository);
  try {
    return work(database);
  } finally {
    database.close();
  }
}

/** Whether the disk is full or read-only, so that reading may still work. */
export function isWriteFailure(error: unknown): boolean {
  const cause = error instanceof GuardlintError ? error.cause : undefined;
  return (
    cause instanceof Error &&
    "code" in cause &&
    /^SQLITE_(?:READONLY|FULL|CANTOPEN|IOERR)/.test(String(cause.code))
  );
}

type StateName =
  | "anti-patterns"
  | "memory"
  | "folders"
  | "scan"
  | "committed"
  | "absent"
  | `file:${string}`
  | `renamed:${string}`
  | "remote"
  | "etag"
  | `etag-form:${string}`;

export function getState(database: Database, name: StateName): string | undefined {
  return database.all<{ value: string }>("SELECT value FROM state WHERE name = ?", name)[0]?.value;
}

export function setState(database: Database, name: StateName, value: string | undefined): void {
  if (value === undefined) database.run("DELETE FROM state WHERE name = ?", name);
  else database.run("INSERT OR REPLACE INTO state VALUES (?, ?)", name, value);
}

function prepareSchema(connection: BetterSqlite.Database, file: string): void {
  const getVersion = () => connection.pragma("user_version", { simple: true }) as number;
  if (getVersion() === 0) {
    const createIfEmpty = connection.transaction(() => {
      if (!connection.prepare("SELECT 1 FROM sqlite_schema").get()) connection.exec(SCHEMA);
    });
    createIfEmpty.immediate();
  }
  const version = getVersion();
  if (version > VERSION) {
    throw new GuardlintError(
      `${file} has format version ${version}, and this guardlint reads up to ${VERSION}. Upgrade guardlint.`,
    );
  }
  if (version !== VERSION) throw new GuardlintError(`${file} is not guardlint's database. Move it away.`);
  connection.pragma("temp_store = MEMORY");
}

function describeFailure(file: string, cause: Error & { code: string }): GuardlintError {
  const message = /^SQLITE_(?:CORRUPT|NOTADB)/.test(cause.code)
    ? `${file} is damaged (${cause.message}), and was left as it is. Move it away, then get the rows back with \`guardlint docs sync\` or by importing an export.`
    : `Could not use ${file}: ${cause.message}.`;
  return new GuardlintError(message, { cause });
}
