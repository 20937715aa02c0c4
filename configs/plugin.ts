import type { ESLint, Linter, Rule } from "eslint";
import manifest from "../package.json" with { type: "json" };
import { rules as ownRules } from "../rules/index.ts";
import { memoize } from "../src/platform/lazy.ts";
import { findCallersFolder } from "./caller.ts";
import { createPreset } from "./presets.ts";
import { createTeamConfig } from "./team-rules.ts";

interface GuardlintPlugin extends ESLint.Plugin {
  meta: { name: string; version: string; namespace: string };
  rules: Record<string, Rule.RuleModule>;
  configs: { recommended: Linter.Config[]; strict: Linter.Config[] };
}

const plugin: GuardlintPlugin = {
  meta: { name: manifest.name, version: manifest.version, namespace: "guardlint" },
  // typescript-eslint's rule types describe the same objects as ESLint's, but are not assignable to them.
  rules: ownRules as unknown as GuardlintPlugin["rules"],
  configs: { recommended: [], strict: [] },
};

for (const name of ["recommended", "strict"] as const) {
  const entries = createPreset(plugin, name);
  // ESLint tells a preset neither its `cwd` nor its config file, so the file that asks for the preset stands in.
  const getFor = memoize((folder) => [...entries, createTeamConfig(".", folder)]);
  const get = (): Linter.Config[] => getFor(findCallersFolder(get) ?? ".");
  Object.defineProperty(plugin.configs, name, { get });
}

/** For a config that uses no preset: `teamRules(import.meta.dirname)`. */
export function teamRules(folder: string): Linter.Config {
  return createTeamConfig(folder);
}

// Beside a named export, tools that `require` a plugin no longer look into `default`.
export const rules: GuardlintPlugin["rules"] = plugin.rules;
export const configs: GuardlintPlugin["configs"] = plugin.configs;

export default plugin;
