import { createDerivedCache, projectFiles } from "../../project/files.ts";
import { getProjectRoots, resolveFromProject } from "../../project/roots.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { DEFAULT_GLOSSARY } from "../../project/paths/glossary.ts";
import { createMatcher, type Matcher } from "./matcher.ts";
import { parseGlossary, type GlossaryEntry } from "./parse.ts";

/** The options of `no-banned-terms`. */
export interface GlossaryOptions {
  glossary?: string;
  terms?: { term: string; use?: string; reason?: string }[];
}

export interface Glossary {
  /** Absent when nothing is banned. */
  findTerms?: Matcher;
  /** The glossary's file, where there is one. */
  file?: string;
  /** Why that file, or a table in it, could not be used, and what to do. The `terms` option applies regardless. */
  problem?: string;
}

const byProject = createDerivedCache<Glossary>();
const byFile = createDerivedCache<Glossary>();
const optionKeys = new WeakMap<GlossaryOptions, string>();

/** The terms that are banned in a file. The glossary is read again only when it has changed. */
export function loadGlossary(lintedFile: string, options: GlossaryOptions): Glossary {
  const optionKey = optionKeys.get(options) ?? JSON.stringify(options);
  optionKeys.set(options, optionKey);
  // Each linted file costs one look at the glossary, and packages that share a glossary share its matcher.
  return byProject(`${getProjectRoots(lintedFile).join("\0")}\0${optionKey}`, () => {
    const file = resolveFromProject(lintedFile, options.glossary ?? DEFAULT_GLOSSARY);
    return byFile(`${file ?? ""}\0${optionKey}`, () => readGlossary(file, options));
  });
}

function readGlossary(file: string | undefined, { glossary, terms = [] }: GlossaryOptions): Glossary {
  let entries = terms.map(({ term, use, reason = "" }) => ({ term, use: use ? [use] : [], reason }));
  let problem: string | undefined;
  try {
    if (file !== undefined || glossary !== undefined)
      entries = [
        ...entries,
        ...readEntries(file, glossary ?? DEFAULT_GLOSSARY, (skipped) => (problem ??= skipped)),
      ];
  } catch (error) {
    // A system error, such as a file that may not be read, explains itself.
    if (!(error instanceof GuardlintError || (error instanceof Error && "code" in error))) throw error;
    problem = error.message;
  }
  return { file, findTerms: entries.length > 0 ? createMatcher(entries) : undefined, problem };
}

function readEntries(
  file: string | undefined,
  name: string,
  onSkipped: (problem: string) => void,
): GlossaryEntry[] {
  const markdown = file && projectFiles.readText(file);
  if (markdown === undefined) {
    throw new GuardlintError(
      `The glossary ${name} was not found in this file's package or at the git root. Create it, or correct the rule's "glossary" option.`,
    );
  }
  const tables = parseGlossary(markdown, name, onSkipped);
  if (tables.length === 0) {
    throw new GuardlintError(
      `The glossary ${name} has no table of terms. Give it one with the columns "Banned | Use instead | Reason" or "금지어 | 대체어 | 이유".`,
    );
  }
  return tables.flatMap((table) => table.entries);
}
