import { writeJson } from "../platform/files/write.ts";
import type { Repository } from "../platform/git/repository.ts";
import { resolveFromProject } from "../project/roots.ts";
import { getRecordPath, readNamedGlossaries } from "./named-glossaries.ts";
import type { RuleSettings } from "./project-linter.ts";

/** Apart from its reader, which every hook call loads. */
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
