// https://biomejs.dev/reference/configuration and https://oxc.rs/docs/guide/usage/linter/config-file-reference
import { isRecord } from "../../platform/jsonc.ts";
import { listSettings, toSettings, type Settings } from "./settings.ts";
import type { Edit, Weakening } from "./weakening.ts";

/** A rule, a group of rules or a whole linter, as one part of a config sets it. */
interface Switch {
  name: string;
  isOn: boolean;
  isGroup: boolean;
  isInOverride: boolean;
}

const LANGUAGES = ["javascript", "json", "css", "graphql", "html"];

/** What a change turns off in a config of Biome or oxlint. */
export function findDisabledRules({ file, before, after }: Edit): Weakening[] {
  const [oldConfig, config] = [before, after].map((text) => listSettings(file, text)[0]);
  if (!oldConfig || !config) return [];
  const [old = [], current = []] = [oldConfig, config].map(listSwitches);
  const wasSet = (name: string, isOn: boolean) =>
    old.some((was) => was.name === name && was.isOn === isOn && !was.isInOverride);

  const oldOffs = old.filter(({ isOn }) => !isOn);
  const gained = current.filter(({ name, isOn, isInOverride }) => {
    if (isOn) return false;
    const index = oldOffs.findIndex((was) => was.name === name && was.isInOverride === isInOverride);
    if (index !== -1) oldOffs.splice(index, 1);
    return index === -1 && !wasSet(name, false);
  });
  // An upgrade renames rules, and whoever turns on a whole group leaves out some that were never on.
  const isRenaming = oldConfig.$schema !== config.$schema && gained.length <= oldOffs.length;
  const isWidening = current.some(({ name, isOn, isGroup }) => isGroup && isOn && !wasSet(name, true));
  const wasIdle = wasSet("the linter", false);
  const names = gained
    .map(({ name }) => name)
    .filter((name) => !wasIdle && (wasSet(name, true) || !(isRenaming || isWidening)));
  return [...new Set(names)].map((name) => ({ kind: "rule", subject: name, what: `turns ${name} off` }));
}

function listSwitches(config: Settings): Switch[] {
  const overrides = Array.isArray(config.overrides) ? config.overrides.filter(isRecord) : [];
  return [config, ...overrides].flatMap((part) => {
    const switches: Switch[] = [];
    const add = (name: string, value: unknown, isGroup: boolean) => {
      const level: unknown = Array.isArray(value) ? value[0] : isRecord(value) ? value.level : value;
      const isOn = !([false, 0, "off", "allow", "none"] as unknown[]).includes(level);
      if (level !== undefined) switches.push({ name, isOn, isGroup, isInOverride: part !== config });
    };
    const getEntries = (value: unknown) => Object.entries(toSettings(value));

    const linter = toSettings(part.linter);
    add("the linter", linter.enabled, false);
    for (const language of LANGUAGES)
      add(`the ${language} linter`, toSettings(toSettings(part[language]).linter).enabled, false);
    for (const [domain, level] of getEntries(linter.domains)) add(`the \`${domain}\` rules`, level, true);
    for (const [key, rules] of getEntries(linter.rules)) {
      // `"preset": "none"` is the newer spelling of `"recommended": false`.
      const group = key === "preset" ? "recommended" : key;
      // `all` and `nursery` are off unless they are asked for.
      if (!isRecord(rules) && !(/^(?:all|nursery)$/.test(group) && !rules))
        add(`the \`${group}\` rules`, rules, true);
      for (const [rule, level] of getEntries(rules)) {
        if (rule === "recommended" || rule === "preset") add(`the \`${group}\` rules`, level, true);
        else if (rule !== "all") add(`the rule \`${rule}\``, level, false);
      }
    }

    for (const [category, level] of getEntries(part.categories))
      add(`the \`${category}\` rules`, level, true);
    for (const plugin of [part.plugins, part.extends].flat())
      if (typeof plugin === "string") add(`the \`${plugin}\` rules`, true, true);
    // oxlint takes a rule with or without its plugin's name.
    for (const [rule, level] of getEntries(part.rules))
      add(`the rule \`${rule.replace(/.*\//, "")}\``, level, false);
    return switches;
  });
}
