import { getStats } from "../files/read.ts";
import { findRepository, getWorktreeStatePath } from "../git/repository.ts";
import { getShortHash } from "../support/short-hash.ts";

/** Where a file's last text that parsed is kept while the file does not. Outside git the path is empty. */
export function getLastParsedPath(file: string): string {
  const repository = findRepository(file);
  return repository ? getWorktreeStatePath(repository, "last-parsed", getShortHash(file)) : "";
}

export function hasLastParsedText(file: string): boolean {
  return getStats(getLastParsedPath(file)) !== undefined;
}
