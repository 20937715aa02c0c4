import { createHash } from "node:crypto";
import path from "node:path";
import type { ESLint, Linter, Rule } from "eslint";
import { createTeamRule } from "../rules/team.ts";
import { getIdOfFile } from "../src/analysis/team-rules/format/parse.ts";
import { listRuleFiles, readTeamRules } from "../src/analysis/team-rules/load.ts";
import { getTeamRuleId, judgesText } from "../src/analysis/team-rules/rule.ts";
import { findRepository } from "../src/platform/git/repository.ts";
import { memoize } from "../src/platform/lazy.ts";
import { createDerivedCache } from "../src/project/files.ts";

const SEVERITIES = { block: "error", warn: "warn" } as const;

const plugins = createDerivedCache<Record<string, ESLint.Plugin>>();
const modules = createDerivedCache<Record<string, Rule.RuleModule>>();
const settings = createDerivedCache<Linter.RulesRecord>();

/** The entry that turns on the team rules of the repository that holds `folder`, or else the working folder. */
export function createTeamConfig(folder?: string): Linter.Config {
  const getRoot = () => {
    const start = path.resolve(folder ?? ".");
    return findRepository(start)?.root ?? start;
  };
  return {
    name: "guardlint/team",
    plugins: keepCurrent(() => plugins(getRoot(), () => getPlugins(getRoot()))),
    rules: keepCurrent(() => settings(getRoot(), () => getSettings(getRoot()))),
  };
}

/** Without rule files there is no `team`, so a project's own plugin of that name goes on working. */
function getPlugins(root: string): Record<string, ESLint.Plugin> {
  return listRuleFiles(root).length === 0 ? {} : { team: getPlugin(root) };
}

/** One object for each repository, since ESLint refuses two plugins of one name. */
const getPlugin = memoize((root): ESLint.Plugin => {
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
});

/** What a person allowed must be pushable, so a rule that asks is left off. */
function getSettings(root: string): Linter.RulesRecord {
  return Object.fromEntries(
    readTeamRules(root).rules.flatMap((rule) =>
      judgesText(rule) && rule.level !== "ask" ? [[getTeamRuleId(rule), SEVERITIES[rule.level]]] : [],
    ),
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
