import path from "node:path";
import { getStats } from "../platform/files/read.ts";
import { findRepository } from "../platform/git/repository.ts";
import { getCacheFolder } from "./session/state.ts";
import { getShortHash } from "../platform/short-hash.ts";

/** Where a file's last text that parsed is kept while the file does not. */
export function getLastParsedPath(file: string): string {
  return path.join(getCacheFolder(findRepository(file)), "last-parsed", getShortHash(file));
}

export function hasLastParsedText(file: string): boolean {
  return getStats(getLastParsedPath(file)) !== undefined;
}
