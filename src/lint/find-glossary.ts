import path from "node:path";
import { toRelative } from "../platform/files/paths.ts";
import { findRepository } from "../platform/git/repository.ts";
import { splitNul, tryGit } from "../platform/git/run.ts";
import { findEslintConfig } from "./eslint-config.ts";
import type { ProjectLinter } from "./project-linter.ts";
import { getProjectRoots, resolveFromProject } from "../project/roots.ts";
import { GuardlintError } from "../platform/errors.ts";
import type { GlossaryOptions } from "../analysis/glossary/load.ts";
import { DEFAULT_GLOSSARY } from "../project/paths/glossary.ts";

/** Files to ask the ESLint config about in a project that has none yet. */
const LIKELY_FILES = ["index.tsx", "index.js", "src/index.tsx", "src/index.ts"];
const MAX_SAMPLES = 200;

/** The glossary that the rule reads for the code in `folder`, or would read once it exists. */
export async function findGlossaryFile(folder: string, linter: ProjectLinter): Promise<string> {
  const roots = getProjectRoots(path.join(folder, "index.js"));
  const found: { file: string; rank: number }[] = [];
  for (const sample of listSamples(folder)) {
    const rules = Object.entries(await linter.getRules(sample));
    const entry = rules.find(([ruleId]) => ruleId.endsWith("/no-banned-terms"))?.[1];
    const named = (entry?.[1] as GlossaryOptions | undefined)?.glossary;
    const file = named ? resolveNamed(sample, named) : resolveFromProject(sample, DEFAULT_GLOSSARY);
    // This package's glossary comes before those of packages below it, and a named one before the default.
    const rank = (getProjectRoots(sample)[0] === roots[0] ? 2 : 0) + (named ? 1 : 0);
    if (entry && file !== undefined) found.push({ file, rank });
  }

  const best = Math.max(...found.map(({ rank }) => rank));
  const files = [...new Set(found.filter(({ rank }) => rank === best).map(({ file }) => file))];
  if (files.length > 1) {
    const names = files.map((file) => toRelative(folder, file)).join(", ");
    throw new GuardlintError(
      `The code in this folder uses several glossaries: ${names}. Run the command in a folder whose code uses the one you mean.`,
    );
  }
  const fallback = resolveFromProject(path.join(folder, "index.js"), DEFAULT_GLOSSARY);
  return files[0] ?? fallback ?? path.join(roots.at(-1) ?? folder, DEFAULT_GLOSSARY);
}

/** One that is still missing goes next to the config that names it, if the rule looks there. */
function resolveNamed(sample: string, named: string): string {
  const roots = getProjectRoots(sample);
  const configFolder = path.dirname(findEslintConfig(path.dirname(sample)) ?? sample);
  return (
    resolveFromProject(sample, named) ??
    path.resolve(roots.includes(configFolder) ? configFolder : roots[0], named)
  );
}

/** A config may name the glossary for some globs only, so this is one script of each kind from each upper folder. */
function listSamples(folder: string): string[] {
  const listing =
    findRepository(folder) &&
    tryGit(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  const scripts = splitNul(listing).filter((file) => /\.[cm]?[jt]sx?$/.test(file));
  const getKind = (file: string) => path.posix.dirname(file).split("/", 3).join("/") + path.extname(file);
  const samples = new Map([...LIKELY_FILES, ...scripts].map((file) => [getKind(file), file]));
  return [...samples.values()]
    .sort((a, b) => a.split("/").length - b.split("/").length)
    .slice(0, MAX_SAMPLES)
    .map((file) => path.join(folder, file));
}
