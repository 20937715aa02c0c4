import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Layout } from "../../../analysis/harness/layout.ts";
import { dependsOnGuardlint } from "../../../analysis/harness/manifest.ts";
import { ESLINT_CONFIG, listConfigModules } from "../../../analysis/harness/parts.ts";
import { GuardlintError } from "../../../platform/errors.ts";
import { isInside, toRelative } from "../../../platform/files/paths.ts";
import { groupBy } from "../../../platform/group-by.ts";
import { listSome } from "../../../platform/lists.ts";
import { mayBeLinted } from "../../candidates.ts";
import { getGuardedRules, type ProjectLinter, type RuleSettings } from "../../project-linter.ts";
import { without, type Comparison, type Loosening } from "./comparison.ts";
import { mirrorConfigs } from "./mirror.ts";
import { readConfig } from "./settings.ts";

/** Options whose entries exempt something. In any other, an entry is something that the rule asks for. */
const EXEMPTING = /^[^=]*(?:allow|ignore|except|exclude|tokens)|^(?:from|glossary)=/i;
const WORDING = /^[^=]*\b(?:message|reason|use)=/;

/** Compares the rules that ESLint works out for each of `files`, so that any way of turning one down shows. */
export async function compareEslintRules(
  comparison: Comparison,
  files: string[],
  linter: ProjectLinter,
): Promise<Loosening[]> {
  const { root, before, after, changed } = comparison;
  // The deepest first, which is the one that governs a file.
  const configs = files
    .filter((file) => ESLINT_CONFIG.test(path.basename(file)))
    .sort((a, b) => b.length - a.length);
  const getChangedPart = (config: string) =>
    [config, ...listConfigModules(config, after), ...listConfigModules(config, before)].find(
      (file) => changed.includes(file) && before.read(file) !== after.read(file),
    );
  const causes = configs.flatMap((config) => {
    const part = getChangedPart(config);
    return part === undefined ? [] : { folder: path.dirname(config), part };
  });
  // Taking up guardlint loosens nothing, although a project without a config is judged by the preset.
  const wasGuarded =
    configs.some(before.isFile) || dependsOnGuardlint(before.read(path.join(root, "package.json")) ?? "");
  if (causes[0] === undefined || !wasGuarded) return [];

  const { extraRules } = readConfig(before).lint;
  const judged = files.flatMap((file) => {
    const cause = causes.find(({ folder }) => isInside(folder, file));
    const isJudged =
      cause && mayBeLinted(file, extraRules) && after.list(path.dirname(file)).includes(path.basename(file));
    // A workspace that has moved is not held to the config above its new place.
    return isJudged && before.list(cause.folder).length > 0
      ? { name: toRelative(root, file), part: cause.part }
      : [];
  });

  const scratch = realpathSync(mkdtempSync(path.join(os.tmpdir(), "guardlint-configs-")));
  async function loadRules(layout: Layout, folder: string): Promise<RuleSettings[]> {
    mirrorConfigs(layout, configs, folder);
    const all: RuleSettings[] = [];
    for (const { name } of judged)
      all.push(getGuardedRules(await linter.getConfig(path.join(folder, name)), extraRules));
    return all;
  }
  try {
    const old = await loadRules(before, path.join(scratch, "before"));
    const current = await loadRules(after, path.join(scratch, "after"));
    const findings = judged.flatMap((file, index) =>
      Object.entries(old[index] ?? {}).flatMap(([ruleId, setting]) => {
        const verb = describeLoosening(setting, current[index]?.[ruleId], scratch);
        return verb === undefined ? [] : { ...file, ruleId, verb };
      }),
    );
    return summarize(findings);
  } catch (error) {
    if (!(error instanceof GuardlintError)) throw error;
    return [
      {
        file: causes[0].part,
        what: "alters an ESLint config whose two versions could not both be loaded, so it may turn rules off",
      },
    ];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

type Setting = RuleSettings[string];

/** `%s` stands for the rule. */
function describeLoosening(
  [severity, ...options]: Setting,
  current: Setting | undefined,
  scratch: string,
): string | undefined {
  if (!current) return "turns %s off";
  if (current[0] < severity) return "turns %s down to a warning";
  const toLeaves = (value: unknown, side: string) =>
    listLeaves(value, "").map((leaf) => leaf.replace(path.join(scratch, side), "."));
  const [was, is] = [toLeaves(options, "before"), toLeaves(current.slice(1), "after")];
  const isOff = (leaf: string) => leaf.endsWith("=false");
  const dropped = without(was, is).filter(
    (leaf) => !EXEMPTING.test(leaf) && !isOff(leaf) && !WORDING.test(leaf),
  );
  const added = without(is, was).filter((leaf) =>
    EXEMPTING.test(leaf) ? !isOff(leaf) : leaf.startsWith("check") && isOff(leaf),
  );
  const show = (leaves: string[]) => listSome(leaves.map((leaf) => `\`${leaf.replace(/^=/, "")}\``));
  if (added.length > 0) return `gives %s the option ${show(added)}`;
  return dropped.length > 0 ? `takes ${show(dropped)} from the options of %s` : undefined;
}

/** Each value within an option as `key.key=value`, wherever it stands in a list. */
function listLeaves(value: unknown, keys: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => listLeaves(item, keys));
  if (typeof value !== "object" || value === null) return [`${keys}=${String(value)}`];
  return Object.entries(value).flatMap(([key, inner]) => listLeaves(inner, keys ? `${keys}.${key}` : key));
}

/** One line for the rules that lose the same in the same files. */
function summarize(findings: { name: string; part: string; ruleId: string; verb: string }[]): Loosening[] {
  const byRule = [
    ...groupBy(findings, ({ part, ruleId, verb }) => [part, ruleId, verb].join("\0")).values(),
  ].flatMap((group) =>
    group[0]
      ? {
          ...group[0],
          names: listSome(
            group.map(({ name }) => name),
            3,
          ),
        }
      : [],
  );
  return [...groupBy(byRule, ({ part, verb, names }) => [part, verb, names].join("\0")).values()].flatMap(
    (group) => {
      if (!group[0]) return [];
      const { part, ruleId, verb, names } = group[0];
      const rules = group.map((each) => each.ruleId).join(", ");
      return { file: part, near: ruleId, what: `${verb.replace("%s", () => rules)} for ${names}` };
    },
  );
}
