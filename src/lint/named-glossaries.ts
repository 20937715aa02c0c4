import { readSource } from "../files/read.ts";
import { writeJson } from "../files/write.ts";
import { getWorktreeStatePath, type Repository } from "../git/repository.ts";
import { resolveFromProject } from "../project/roots.ts";
import type { RuleSettings } from "./project-linter.ts";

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

export function recordNamedGlossaries(repository: Repository, rulesByFile: Map<string, RuleSettings>): void {
  const named = [...rulesByFile].flatMap(([file, rules]) => {
    const { glossary } = (rules["guardlint/no-banned-terms"]?.[1] ?? {}) as { glossary?: string };
    return (glossary && resolveFromProject(file, glossary)) ?? [];
  });
  if (named.length === 0) return;
  const known = readNamedGlossaries(repository);
  if (named.every((file) => known.includes(file))) return;
  try {
    writeJson(getRecordPath(repository), { version: 1, glossaries: [...new Set([...known, ...named])] });
  } catch {
    // A full or read-only disk changes no verdict.
  }
}

function getRecordPath(repository: Repository): string {
  return getWorktreeStatePath(repository, "rule-inputs.json");
}
