import path from "node:path";
import { isFixture, openLayout } from "../../../analysis/harness/layout.ts";
import type { Tree } from "../../../platform/git/tree.ts";
import { isProjectPath } from "../../candidates.ts";
import type { ProjectLinter } from "../../project-linter.ts";
import type { Review } from "../../service.ts";
import { openTreeLayout, type Comparison } from "./comparison.ts";
import { compareEslintRules } from "./eslint-rules.ts";
import { compareClientSettings, compareGitHooks, compareHookScripts, type ClientSettings } from "./hooks.ts";
import {
  compareBans,
  compareDependency,
  compareGlossaries,
  compareSettings,
  compareSuppressions,
  compareTeamRules,
} from "./settings.ts";

export const LOOSENED_RULE = "guardlint/loosened-guard";

export interface LooseningInput {
  root: string;
  baseTree: Tree;
  /** `undefined` for the working tree. */
  tree: Tree | undefined;
  /** The paths, from the root, that may differ between the two. */
  paths: string[];
  linter: ProjectLinter;
  clients: readonly ClientSettings[];
}

/** A warning for each guard that a change loosens. That is a person's right, so it is only shown to the reviewer. */
export async function findLoosenedGuards({
  root,
  baseTree,
  tree,
  paths,
  linter,
  clients,
}: LooseningInput): Promise<Review["findings"]> {
  const toFiles = (names: string[]) =>
    names
      .filter((name) => isProjectPath(path.normalize(name)) && !isFixture(path.posix.dirname(name)))
      .map((name) => path.join(root, name));
  const changed = toFiles(paths);
  if (changed.length === 0 || baseTree.entries().length === 0) return [];
  const after = tree ? openTreeLayout(root, tree) : openLayout(root);
  const comparison: Comparison = { root, changed, after, before: openTreeLayout(root, baseTree) };
  const files = [...new Set([...toFiles(baseTree.entries().map((entry) => entry.path)), ...changed])];

  const loosenings = [
    ...compareSettings(comparison),
    ...compareBans(comparison),
    ...compareTeamRules(comparison),
    ...compareDependency(comparison),
    ...(await compareGlossaries(comparison, linter)),
    ...compareSuppressions(comparison),
    ...(await compareEslintRules(comparison, files, linter)),
    ...clients.flatMap((client) => compareClientSettings(comparison, client)),
    ...compareHookScripts(comparison, clients),
    ...compareGitHooks(comparison),
  ];
  return loosenings.map(({ file, what, near }) => {
    const index =
      near === undefined ? 0 : (after.read(file) ?? "").split("\n").findIndex((line) => line.includes(near));
    const message = `This change ${what}. A person should confirm that it is meant.`;
    return {
      file,
      finding: { ruleId: LOOSENED_RULE, severity: 1, line: Math.max(index, 0) + 1, column: 1, message },
    };
  });
}
