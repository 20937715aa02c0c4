import path from "node:path";
import type BetterSqlite from "better-sqlite3";
import { getErrorMessage } from "../../platform/errors.ts";
import { isInside, resolveLinks } from "../../platform/files/paths.ts";
import { lazy, loadPackage } from "../../platform/lazy.ts";

const NAME = "better-sqlite3";
const IS_NODE_20 = process.versions.node.startsWith("20.");
/** 13 carries its binaries and needs Node 22. 12.9 is the last that has binaries for Node 20. */
const WANTED = IS_NODE_20 ? `${NAME}@12.9` : `${NAME}@13`;

/** The other package managers have no `rebuild`, and npm's works on their `node_modules`. */
const REBUILDERS: Record<string, string> = { pnpm: "pnpm", "pnpm@6": "pnpm", "yarn@berry": "yarn" };

class NotInstalledError extends Error {}

/** better-sqlite3 is an optional peer. When this throws, `describeMissingSqlite` says what to do. */
export const getSqlite = lazy(() => {
  const version = readVersion();
  // Its binary would crash the process.
  if (IS_NODE_20 && parseInt(version) >= 13)
    throw new NotInstalledError(`whose version ${version} needs Node 22`);
  const Sqlite = loadPackage(NAME) as typeof BetterSqlite;
  // The package loads its binary with the first connection.
  new Sqlite(":memory:").close();
  return Sqlite;
});

/** One line with the cause and the command that mends it, or nothing when SQLite can be used. */
export async function describeMissingSqlite(root: string): Promise<string | undefined> {
  try {
    getSqlite();
    return undefined;
  } catch (error) {
    return `\`guardlint docs\` needs ${NAME}, ${await explain(error, root)}.`;
  }
}

function readVersion(): string {
  try {
    return (loadPackage(`${NAME}/package.json`) as { version: string }).version;
  } catch (cause) {
    throw new NotInstalledError("which is not installed", { cause });
  }
}

async function explain(error: unknown, root: string): Promise<string> {
  const { findPackageManager, spellCommand } = await import("../../project/packages.ts");
  const cwd = resolveLinks(process.cwd());
  const agent = await findPackageManager(root, isInside(root, cwd) ? path.relative(root, cwd) : ".");
  if (error instanceof NotInstalledError)
    return `${error.message}. Run \`${spellCommand(agent, "add", ["-D", WANTED])}\` where guardlint is installed`;

  const [cause = ""] = getErrorMessage(error).split(/\.? Tried:|\n/);
  const rebuild = `\`${REBUILDERS[agent] ?? "npm"} rebuild ${NAME}\``;
  const remedy = agent === "pnpm" ? `\`pnpm approve-builds\`, then ${rebuild}` : rebuild;
  return `whose binary for this Node did not load (${cause}). Run ${remedy}`;
}
