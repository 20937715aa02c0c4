import { readSource } from "../platform/files/read.ts";
import { getWorktreeStatePath, type Repository } from "../platform/git/repository.ts";

/** The glossaries that an ESLint config has been seen to name. `self-mod` protects them, and cannot load the config. */
export function readNamedGlossaries(repository: Repository): string[] {
  try {
    return (
      (JSON.parse(readSource(getRecordPath(repository)) ?? "{}") as { glossaries?: string[] }).glossaries ??
      []
    );
  } catch {
    return [];
  }
}

export function getRecordPath(repository: Repository): string {
  return getWorktreeStatePath(repository, "rule-inputs.json");
}
