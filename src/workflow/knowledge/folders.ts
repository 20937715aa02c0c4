import { readdirSync } from "node:fs";
import path from "node:path";
import { getStats } from "../../platform/files/read.ts";
import { getState, setState, type Database } from "./database.ts";
import type { RowType } from "./types.ts";

/** A folder, or one file, that is kept current. */
export interface ImportedFolder {
  /** From the repository's root, which is `.`, or else in full. */
  path: string;
  type?: RowType;
}

export const MARKDOWN_FILE = /\.(?:mdx?|markdown)$/i;

/** Each comes before those inside it. */
export function getImportedFolders(database: Database): ImportedFolder[] {
  return JSON.parse(getState(database, "folders") ?? "[]") as ImportedFolder[];
}

/** Without a type, it keeps the one that it has. Returns the folder as it is now known. */
export function addImportedFolder(database: Database, given: ImportedFolder): ImportedFolder {
  const known = new Map(getImportedFolders(database).map((folder) => [folder.path, folder]));
  const folder = { path: given.path, type: given.type ?? known.get(given.path)?.type };
  const sorted = [...known.set(folder.path, folder).values()].sort((a, b) => a.path.length - b.path.length);
  setState(database, "folders", JSON.stringify(sorted));
  return folder;
}

export function isInFolder(folder: ImportedFolder, source: string): boolean {
  return folder.path === "." ? !path.isAbsolute(source) : `${source}/`.startsWith(`${folder.path}/`);
}

/** `start` itself, or the files below it. Links to folders are not followed, so there are no cycles. */
export function listMarkdownFiles(start: string): string[] {
  const stats = getStats(start);
  if (stats?.isDirectory()) return [...walk(start)].sort();
  return stats && MARKDOWN_FILE.test(start) ? [start] : [];
}

function* walk(folder: string): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    const file = folder + path.sep + entry.name;
    if (entry.isDirectory()) yield* walk(file);
    else if (MARKDOWN_FILE.test(entry.name)) yield file;
  }
}
