// Where a database is, and whether its data is certainly nobody's but this machine's or the tests'.
import { tmpdir } from "node:os";
import path from "node:path";
import { isInside } from "../../platform/files/paths.ts";

/** What is missing cannot be known. */
export interface Address {
  /** Names or socket folders, with commas between them. */
  host?: string;
  database?: string;
  /** For SQLite. */
  file?: string;
}

const LOOPBACK = /^(?:(?:[\w.-]+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|::1|host\.docker\.internal)$/i;
const FILE_SCHEME = /^(?:jdbc:)?(?:file|sqlite3?):(?:\/\/)?/i;

/** A URL, a JDBC or Go connection string, libpq's `host=… dbname=…`, or the path of a SQLite file. */
export function readAddress(text: string): Address {
  if (FILE_SCHEME.test(text) || /^(?::memory:|\.{1,2}\/|[^:=@]+\.(?:db|sqlite3?)$)/.test(text))
    return { file: text.replace(FILE_SCHEME, "").replace(/\?.*/, "") };
  const getSetting = (names: string) =>
    new RegExp(`(?:^|[\\s?&;])(?:${names})\\s*=\\s*'?([^\\s&;']*)`, "i")
      .exec(text)?.[1]
      ?.replace(/%2F/gi, "/");
  const [, hosts, name] =
    /^[\w+:-]+:\/\/(?:[^/]*@)?([^/?;]*)\/?([^?;]*)/.exec(text) ??
    /(?:^|@)(?:tcp|unix)\((.*)\)\/([^?]*)/.exec(text) ??
    [];
  const host = hosts?.replace(/:\d*(?=,|$)|[[\]]/g, "").replace(/%2F/gi, "/");
  // MongoDB keeps the data of an app that names no database in `test`.
  const isDefault = text.startsWith("mongodb") && name === "test";
  return {
    host: getSetting("hostaddr") ?? getSetting("host|socket") ?? (host === "" ? undefined : host),
    database: getSetting("dbname|database|databaseName") ?? (isDefault ? undefined : name),
  };
}

/** `root` is the project's folder, and `cwd` the one that a relative path starts from. */
export function isDisposable({ host, database = "", file }: Address, root: string, cwd: string): boolean {
  if (file !== undefined) {
    const absolute = path.resolve(cwd, file);
    const isNear = [root, tmpdir(), "/tmp"].some((folder) => isInside(folder, absolute));
    const name = isInside(root, absolute) ? path.relative(root, absolute) : file;
    return !file.includes("\uFFFF") && !isShared(name) && (isNear || isForTests(path.basename(file)));
  }
  // A tunnel or a proxy brings production to localhost.
  if (isShared(database) || isShared(host ?? "")) return false;
  if (isForTests(database)) return true;
  return host === undefined
    ? hasWord(database, /^(?:dev|development|local)$/)
    : host.split(",").every(isHere);
}

function isHere(host: string): boolean {
  return LOOPBACK.test(host) || (host.startsWith("/") && !/^\/cloudsql\b|\uFFFF/.test(host));
}

const isShared = (name: string) => hasWord(name, /^(?:prod(?:uction)?(?:db)?|prd|live|staging)$/);
const isForTests = (name: string) => hasWord(name, /^(?:test(?:s|ing|db)?|e2e)$/);

function hasWord(name: string, word: RegExp): boolean {
  return name
    .split(/[^a-zA-Z\d]|(?<=[a-z])(?=[A-Z])/)
    .some((each) => word.test(each.toLowerCase().replace(/\d+$/, "")));
}
