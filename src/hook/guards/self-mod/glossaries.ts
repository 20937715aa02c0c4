import path from "node:path";
import { getAncestors, isInside } from "../../../platform/files/paths.ts";
import { readSource } from "../../../platform/files/read.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { findEslintConfig } from "../../../lint/eslint-config.ts";
import { readNamedGlossaries } from "../../../lint/named-glossaries.ts";

/** `glossary: "docs/terms.md"`, or a constant with that word in its name. */
const NAMED_GLOSSARY = /glossary\w{0,20}["']?\s{0,40}[:=]\s{0,40}["'`]([^"'`\n]{1,500})["'`]/gi;

/**
 * The glossaries that the ESLint config names, found without loading it: those that the lint worker recorded, and
 * those written as a plain string in a config at `folder` or above it, which hold before any worker has run.
 */
export function findGlossaries(root: string, folder: string, repository: Repository | undefined): string[] {
  const folders = [...getAncestors(folder)].filter((each) => isInside(root, each));
  const configs = new Set(folders.flatMap((each) => findEslintConfig(each) ?? []));
  const names = [...configs].flatMap((config) => [...(readSource(config) ?? "").matchAll(NAMED_GLOSSARY)]);
  // The option resolves from each linted file's own package, so from any folder that is one.
  const bases = folders.filter(
    (each) => each === root || readSource(path.join(each, "package.json")) !== undefined,
  );
  const written = names.flatMap(([, name = ""]) => bases.map((base) => path.resolve(base, name)));
  return [...written, ...(repository ? readNamedGlossaries(repository) : [])];
}
