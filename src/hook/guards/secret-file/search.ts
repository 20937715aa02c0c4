import { readdirSync } from "node:fs";
import path from "node:path";
import type { ReadAction } from "../../../agents/actions.ts";
import { mayBeSecret } from "../../../analysis/secret-files.ts";

/** Far enough for `apps/web/.env`. A search is an everyday command, and must stay quick. */
const MAX_DEPTH = 2;
const MAX_FOLDERS = 60;
const SKIPPED_FOLDER = /^(?:\.(?!aws$|ssh$).*|node_modules|src|dist|build|public|tests?|docs)$/;

/** The files with a secret's name near the top of a folder that is searched. */
export function listSearchedSecrets({ path: top, search }: ReadAction): string[] {
  const isOnlyCode =
    search?.include.length && search.include.every((glob) => /\.(?:[cm]?[jt]sx?|md|css)$/.test(glob));
  if (!search || isOnlyCode) return [];
  const folders = [{ folder: top, depth: 0 }];
  const files: string[] = [];
  for (const { folder, depth } of folders) {
    for (const entry of listEntries(folder)) {
      const file = `${folder}${path.sep}${entry.name}`;
      if (entry.isFile() && !/\.[jt]sx?$/.test(file) && mayBeSecret(file)) files.push(file);
      if (
        entry.isDirectory() &&
        depth < MAX_DEPTH &&
        folders.length < MAX_FOLDERS &&
        !SKIPPED_FOLDER.test(entry.name)
      )
        folders.push({ folder: file, depth: depth + 1 });
    }
  }
  return files;
}

function listEntries(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // It is a file, or the search cannot enter it either.
    return [];
  }
}
