import { createHash } from "node:crypto";
import path from "node:path";
import type { ESLint, Linter, Rule } from "eslint";
import { createTeamRule } from "../rules/team.ts";
import { getIdOfFile } from "../src/analysis/team-rules/format/parse.ts";
import { listRuleFiles, readTeamRules } from "../src/analysis/team-rules/load.ts";
import { getTeamRuleId, judgesText, type TeamRule } from "../src/analysis/team-rules/rule.ts";
import { getReviewedRoot } from "../src/lint/working-folder.ts";
import { findRepository } from "../src/platform/git/repository.ts";
import { memoize } from "../src/platform/lazy.ts";
import { createDerivedCache } from "../src/project/files.ts";

type Severities = Partial<Record<TeamRule["level"], "error" | "warn">>;

/** What a person allowed must be pushable, so a rule that asks is left off. */
const SEVERITIES: Severities = { block: "error", warn: "warn" };

const plugins = createDerivedCache<Record<string, ESLint.Plugin>>();
const modules = createDerivedCache<Record<string, Rule.RuleModule>>();
const settings = createDerivedCache<Linter.RulesRecord>();

/** The entry that turns on the team rules of the repository that holds `folder`, or where that has none, `fallback`. */
export function createTeamConfig(folder: string, fallback = folder): Linter.Config {
  const findRoot = (start: string) => findRepository(path.resolve(start))?.root ?? path.resolve(start);
  const getRoot = () => {
    const root = findRoot(folder);
    return getReviewedRoot() ?? (listRuleFiles(root).length > 0 ? root : findRoot(fallback));
  };
  return {
    name: "guardlint/team",
    plugins: keepCurrent(() => plugins(getRoot(), () => getPlugins(getRoot()))),
    rules: keepCurrent(() => settings(getRoot(), () => getSettings(getRoot(), SEVERITIES))),
  };
}

/** The entry that the hook, `check` and `file` put before the project's own. There, a rule that asks is a warning. */
export function createReviewConfig(root: string): Linter.Config {
  return { plugins: getPlugins(root), rules: getSettings(root, { ...SEVERITIES, ask: "warn" }) };
}

/** Without rule files there is no `team`, so a project's own plugin of that name goes on working. */
function getPlugins(root: string): Record<string, ESLint.Plugin> {
  return listRuleFiles(root).length === 0 ? {} : { team: getPlugin(root) };
}

// ESLint refuses two plugins of one name, and the CLI and the project's config each load a copy of this module.
const SHARED = Symbol.for("guardlint.team-plugins");
const getPlugin = ((globalThis as { [SHARED]?: typeof createPlugin })[SHARED] ??= memoize(createPlugin));

function createPlugin(root: string): ESLint.Plugin {
  const getRule = memoize((file) => createTeamRule(root, file) as unknown as Rule.RuleModule);
  return {
    get meta() {
      // `eslint --cache` starts anew when a plugin's version changes.
      const version = createHash("sha1")
        .update(JSON.stringify(readTeamRules(root).rules))
        .digest("hex");
      return { name: "guardlint-team", version };
    },
    get rules() {
      return modules(root, () =>
        Object.fromEntries(listRuleFiles(root).map((file) => [getIdOfFile(file), getRule(file)])),
      );
    },
  };
}

function getSettings(root: string, severities: Severities): Linter.RulesRecord {
  return Object.fromEntries(
    readTeamRules(root).rules.flatMap((rule) => {
      const severity = severities[rule.level];
      return judgesText(rule) && severity ? [[getTeamRuleId(rule), severity]] : [];
    }),
  );
}

/**
 * An editor loads a config file once, and `extends` copies its entries. A record that is worked out each time that
 * ESLint lists it lets a new rule, or a new level, take effect without a restart.
 */
function keepCurrent<T extends object>(read: () => T): T {
  let current: T | undefined;
  return new Proxy({} as T, {
    ownKeys: () => Reflect.ownKeys((current = read())),
    has: (_, key) => key in (current ??= read()),
    get: (_, key) => Reflect.get((current ??= read()), key),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor((current ??= read()), key),
  });
}
