import { createMemo } from "../../../platform/memo.ts";
import type { FileHistory } from "../../history/file-history.ts";
import { findByEnding, getCurrentFiles, getTreeFiles, joinPath } from "../files.ts";
import type { Layout } from "./layout.ts";
import { listMigrations, splitPath, type Migration } from "./listing.ts";

/** One folder of migrations: what the base has there, and what has become of it. */
export interface Folder {
  basePath: string;
  /** Another than `basePath` when the folder was moved as a whole, which no database notices. */
  path: string;
  merged: Migration[];
  /** By each file's path now: the merged migration that it continues. */
  continued: Map<string, Migration>;
  /** The merged migrations that no file continues. */
  missing: Migration[];
}

const folders = createMemo<Folder>();

/** The folder of the judged file, under its name in the base or its name now. */
export function getFolder(layout: Layout, history: FileHistory): Folder {
  const { folder } = splitPath(layout, history.path);
  return folders(getCurrentFiles(history), `${layout.name} ${folder}`, () => {
    const isInBase = listMigrations(layout, getTreeFiles(history.baseTree), folder).length > 0;
    if (!isInBase) return pair(layout, history, findOldPath(layout, history, folder), folder);
    const moved = findNewPath(layout, history, folder);
    const isHeir = moved !== folder && findOldPath(layout, history, moved) === folder;
    return pair(layout, history, folder, isHeir ? moved : folder);
  });
}

function findNewPath(layout: Layout, history: FileHistory, basePath: string): string {
  const [base, current] = [getTreeFiles(history.baseTree), getCurrentFiles(history)];
  const merged = listMigrations(layout, base, basePath);
  if (merged.some(({ path }) => current.has(path)) || listMigrations(layout, current, basePath).length > 0)
    return basePath;
  const ends = [merged.at(0), merged.at(-1)].flatMap((migration) => migration?.file ?? []);
  const candidates = findByEnding(history, ends)
    .filter((path) => !base.has(path) && current.has(path))
    .map((path) => splitPath(layout, path).folder);
  return pickBest(candidates, (path) => countUnchanged(layout, history, basePath, path)) ?? basePath;
}

function findOldPath(layout: Layout, history: FileHistory, path: string): string {
  const names = new Set(listMigrations(layout, getCurrentFiles(history), path).map(({ file }) => file));
  if (names.size === 0) return path;
  const namesakes = history.baseTree
    .entries()
    .map((entry) => splitPath(layout, entry.path))
    .filter(({ file }) => names.has(file));
  const candidates = [...new Set(namesakes.map(({ folder }) => folder))].filter(
    (folder) => findNewPath(layout, history, folder) === path,
  );
  return pickBest(candidates, (folder) => countUnchanged(layout, history, folder, path)) ?? path;
}

/** A project that supports several databases has the same names in the folder of each, and only the texts differ. */
function countUnchanged(layout: Layout, history: FileHistory, basePath: string, path: string): number {
  const [base, current] = [getTreeFiles(history.baseTree), getCurrentFiles(history)];
  const toWords = (text = "") => text.replace(/\s+/g, "");
  return listMigrations(layout, base, basePath).filter(
    (merged) => toWords(base.read(merged.path)) === toWords(current.read(joinPath(path, merged.file))),
  ).length;
}

function pickBest(folders: string[], getScore: (folder: string) => number): string | undefined {
  return [...new Set(folders)].sort((a, b) => getScore(b) - getScore(a))[0];
}

function pair(layout: Layout, history: FileHistory, basePath: string, path: string): Folder {
  const current = getCurrentFiles(history);
  const merged = listMigrations(layout, getTreeFiles(history.baseTree), basePath);
  const continued = new Map<string, Migration>();
  const displaced = merged.filter((migration) => {
    const place = joinPath(path, migration.file);
    if (current.has(place)) continued.set(place, migration);
    return !continued.has(place);
  });
  const missing = displaced.filter((migration) => {
    const heir = listMigrations(layout, current, path).find(
      (other) => !layout.freezesName && other.id === migration.id && !continued.has(other.path),
    );
    if (heir) continued.set(heir.path, migration);
    return !heir;
  });
  return { basePath, path, merged, continued, missing };
}
