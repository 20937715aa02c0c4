import path from "node:path";
import { parseGlossary } from "../../../analysis/glossary/parse.ts";
import { dependsOnGuardlint } from "../../../analysis/harness/manifest.ts";
import { getDroppedBans } from "../../../analysis/memory/bans.ts";
import { getIdOfFile } from "../../../analysis/team-rules/format/parse.ts";
import { getTeamRuleId, isRuleFileName, RULES_FOLDER } from "../../../analysis/team-rules/rule.ts";
import { GuardlintError } from "../../../platform/errors.ts";
import { getAncestors, isInside } from "../../../platform/files/paths.ts";
import { createGlobMatcher } from "../../../platform/globs.ts";
import { isRecord } from "../../../platform/jsonc.ts";
import { foldText } from "../../../platform/lists.ts";
import { CONFIG_FILE, parseConfig } from "../../../project/config/load.ts";
import type { Config, GuardMode } from "../../../project/config/schema.ts";
import { DEFAULT_GLOSSARY } from "../../../project/paths/glossary.ts";
import { MEMORY_STORE } from "../../../project/paths/memory.ts";
import type { Layout } from "../../../analysis/harness/layout.ts";
import { isGuardedRule } from "../../guarded-rules.ts";
import type { ProjectLinter } from "../../project-linter.ts";
import { isPackageGone, listChangedNamed, without, type Comparison, type Loosening } from "./comparison.ts";

const STRENGTH: Record<GuardMode, number> = { off: 0, warn: 1, ask: 2, block: 3 };

/** The lists in which each entry guards something. */
const GUARDING_LISTS: Record<string, (config: Config) => readonly string[]> = {
  protect: (config) => config.protect,
  "lint.extraRules": (config) => config.lint.extraRules,
  "tdd.paths": (config) => config.tdd.paths,
  "tdd.libraries": (config) => config.tdd.libraries,
  "ledger.seams": (config) => config.ledger.seams,
};

export function readConfig({ root, read }: Layout): Config {
  return parseConfig(read(path.join(root, CONFIG_FILE)) ?? "{}").config;
}

export function compareSettings({ root, before, after, changed }: Comparison): Loosening[] {
  const file = path.join(root, CONFIG_FILE);
  if (!changed.includes(file)) return [];
  const [old, current] = [readConfig(before), readConfig(after)];
  const modes: Partial<Record<string, GuardMode>> = current.guards;
  const lowered = Object.entries<GuardMode>(old.guards).flatMap(([id, was]) => {
    const is = modes[id] ?? was;
    return STRENGTH[is] < STRENGTH[was]
      ? { file, near: `"${id}"`, what: `turns the guard \`${id}\` from "${was}" to "${is}"` }
      : [];
  });
  const shortened = Object.entries(GUARDING_LISTS).flatMap(([key, getList]) => {
    const isException = (entry: string) => entry.startsWith("!");
    const [was, is] = [getList(old), getList(current)];
    const isCovered = createGlobMatcher(
      is.filter((entry) => !isException(entry)).flatMap((entry) => [entry, `${entry}/**`]),
    );
    const near = `"${key.split(".").at(-1) ?? ""}"`;
    return [
      ...without(was, is).flatMap((entry) =>
        isException(entry) || isCovered(entry) ? [] : `drops \`${entry}\` from \`${key}\``,
      ),
      ...without(is, was).flatMap((entry) =>
        isException(entry) && was.length > 0 ? `adds the exception \`${entry}\` to \`${key}\`` : [],
      ),
    ].map((what) => ({ file, near, what }));
  });
  return [...lowered, ...shortened];
}

export function compareBans({ root, before, after, changed }: Comparison): Loosening[] {
  const file = path.join(root, MEMORY_STORE);
  const bans = changed.includes(file) ? getDroppedBans(before.read(file), after.read(file)) : [];
  return bans.map((name) => ({ file, what: `lifts the ban on \`${name}\`` }));
}

/** Whether an edit loosens a rule cannot be told from its patterns, so every one is shown. */
export function compareTeamRules({ root, before, after, changed }: Comparison): Loosening[] {
  const toWords = (text: string) => text.split(/\s+/).filter(Boolean).join(" ");
  return changed.flatMap((file) => {
    const id = findTeamRuleId(root, file);
    if (id === undefined) return [];
    const [old, current] = [before.read(file), after.read(file)];
    if (old === undefined || (current !== undefined && toWords(current) === toWords(old))) return [];
    return { file, what: `${current === undefined ? "removes" : "alters"} the rule ${id}` };
  });
}

function findTeamRuleId(root: string, file: string): string | undefined {
  const isRule = path.dirname(file) === path.join(root, RULES_FOLDER) && isRuleFileName(path.basename(file));
  return isRule ? getTeamRuleId({ id: getIdOfFile(file) }) : undefined;
}

export function compareDependency(comparison: Comparison): Loosening[] {
  const { root, before, after } = comparison;
  const manifests = listChangedNamed(comparison, /(?:^|\/)package\.json$/);
  const depends = (layout: Layout) => (file: string) => dependsOnGuardlint(layout.read(file) ?? "");
  if ([...manifests, path.join(root, "package.json")].some(depends(after))) return [];
  return manifests
    .filter((file) => depends(before)(file) && !isPackageGone(comparison, path.dirname(file)))
    .map((file) => ({ file, what: "removes guardlint from the dependencies" }));
}

export async function compareGlossaries(comparison: Comparison, linter: ProjectLinter): Promise<Loosening[]> {
  const { root, before, after } = comparison;
  const loosenings: Loosening[] = [];
  for (const file of listChangedNamed(comparison, /\.(?:mdx?|mdc|markdown|txt)$/i)) {
    const isDefault = file.endsWith(path.normalize(`/${DEFAULT_GLOSSARY}`));
    const folder = isDefault ? file.slice(0, -DEFAULT_GLOSSARY.length - 1) : root;
    // A package's own glossary takes the place of the one above it.
    const places = isDefault
      ? [...getAncestors(folder)]
          .filter((each) => isInside(root, each))
          .map((each) => path.join(each, DEFAULT_GLOSSARY))
      : [file];
    const getTerms = (layout: Layout) =>
      listTerms(places.map(layout.read).find((text) => text !== undefined));
    const old = getTerms(before);
    const kept = old.length === 0 ? [] : getTerms(after).map(foldText);
    const dropped = old.filter((term) => !kept.includes(foldText(term)));
    if (dropped.length === 0 || isPackageGone(comparison, folder)) continue;
    if (isDefault || (await isNamedGlossary(file, after, linter)))
      loosenings.push(...dropped.map((term) => ({ file, what: `lifts the glossary's ban on "${term}"` })));
  }
  return loosenings;
}

/** A glossary that cannot be read bans nothing. */
function listTerms(markdown = ""): string[] {
  try {
    const tables = markdown.includes("|") ? parseGlossary(markdown, "") : [];
    return [...new Set(tables.flatMap(({ entries }) => entries.map(({ term }) => term)))];
  } catch (error) {
    if (error instanceof GuardlintError) return [];
    throw error;
  }
}

async function isNamedGlossary(file: string, layout: Layout, linter: ProjectLinter): Promise<boolean> {
  for (const folder of layout.getFolders()) {
    for (const sample of ["index.tsx", "index.js", "src/index.tsx", "src/index.ts"]) {
      const options = (await linter.getRules(path.join(folder, sample)))["guardlint/no-banned-terms"]?.[1];
      const named = isRecord(options) ? options.glossary : undefined;
      if (
        typeof named === "string" &&
        [...getAncestors(folder)].some((each) => path.resolve(each, named) === file)
      )
        return true;
    }
  }
  return false;
}

// https://eslint.org/docs/latest/use/suppressions
export function compareSuppressions(comparison: Comparison): Loosening[] {
  const { root, before, after } = comparison;
  const { extraRules } = readConfig(before).lint;
  const files = listChangedNamed(comparison, /(?:^|\/)eslint-suppressions\.json$/);
  // Counted over all paths, so that a file or a workspace can move.
  const count = (layout: Layout, ruleId: string) =>
    files
      .flatMap((file) => Object.values(layout.readJson(file)).filter(isRecord))
      .map((rules) => rules[ruleId])
      .reduce<number>((sum, entry) => sum + (isRecord(entry) ? Number(entry.count) : 0), 0);
  // A team rule that the change brings has nothing to loosen, and `rule add` suppresses its old findings.
  const newRules = comparison.changed.flatMap((file) => {
    const id = findTeamRuleId(root, file);
    return id !== undefined && before.read(file) === undefined ? id : [];
  });
  return files.flatMap((file) => {
    const ruleIds = new Set(Object.values(after.readJson(file)).filter(isRecord).flatMap(Object.keys));
    return without([...ruleIds], newRules).flatMap((ruleId) => {
      const more = isGuardedRule(ruleId, extraRules) ? count(after, ruleId) - count(before, ruleId) : 0;
      return more > 0
        ? { file, near: `"${ruleId}"`, what: `suppresses ${more} more of the findings of ${ruleId}` }
        : [];
    });
  });
}
