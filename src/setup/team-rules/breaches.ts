import path from "node:path";
import { judgeCommand } from "../../agents/command-rules/judge.ts";
import { readCommand } from "../../agents/shell/reader/read-command.ts";
import { getBase } from "../../analysis/history/base-cache.ts";
import { findChangeFindings } from "../../analysis/team-rules/change.ts";
import { appliesTo } from "../../analysis/team-rules/globs.ts";
import { coversPath } from "../../analysis/team-rules/judge-paths.ts";
import { judgeText } from "../../analysis/team-rules/judge-text.ts";
import { judgesText, type TeamRule } from "../../analysis/team-rules/rule.ts";
import { isProjectPath, SCRIPT_FILE } from "../../lint/candidates.ts";
import { readSource } from "../../platform/files/read.ts";
import { listUncommittedPaths } from "../../platform/git/changed-paths.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { git, splitNul } from "../../platform/git/run.ts";
import { getCommitTree } from "../../platform/git/tree.ts";
import { listSome, sum } from "../../platform/lists.ts";
import { isTooLargeToLint } from "../../project/limits.ts";
import { parseManifest } from "../../project/manifest.ts";
import { parseScript, type Script } from "../../project/typescript/parse.ts";

export interface Breaches {
  /** For the person. */
  summary: string;
  /** Where ESLint may report the rule, from the root. */
  suspects: string[];
}

/** Only ESLint, with the project's own parser, finds the code in these. */
const COMPONENT_FILE = /\.(?:vue|svelte|astro|g[jt]s)$/;

const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** How often the repository breaks a rule today. */
export function findBreaches(repository: Repository, rule: TeamRule): Breaches {
  const { root } = repository;
  const listed = splitNul(git(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]));
  const files = [...new Set(listed)].filter((file) => isProjectPath(path.normalize(file)));
  if (judgesText(rule))
    return findInTexts(
      root,
      rule,
      files.filter((file) => appliesTo(rule, file)),
    );
  if (rule.kind === "command") return { summary: describeScripts(root, rule, files), suspects: [] };

  const covered = files.filter((file) => coversPath(rule, file));
  const found = `${count(covered.length, "file")} today${covered.length > 0 ? ` (${listSome(covered)})` : ""}`;
  const { commit } = getBase(repository);
  const change = { root, baseTree: getCommitTree(root, commit), paths: listUncommittedPaths(root, commit) };
  const broken = findChangeFindings([rule], change).flatMap(({ paths }) => paths);
  const sentences = [
    rule.kind === "create"
      ? `It matches ${found}. Files that exist stay editable.`
      : `It applies to ${found}.`,
    broken.length > 0 && `The change that is under way breaks it, at ${listSome(broken)}.`,
  ];
  return { summary: sentences.filter(Boolean).join(" "), suspects: [] };
}

function findInTexts(root: string, rule: TeamRule, files: string[]): Breaches {
  const counts = new Map<string, number>();
  for (const name of files.filter((each) => rule.kind === "text" || SCRIPT_FILE.test(each))) {
    const file = path.join(root, name);
    const text = readSource(file);
    if (text === undefined || text.includes("\0") || isTooLargeToLint(text)) continue;
    const script = rule.kind === "text" ? undefined : parseUnlessBroken(file, text);
    const { length } = judgeText(rule, { root, file, text, script });
    if (length > 0) counts.set(name, length);
  }
  const broken = [...counts.keys()];
  const times = `The repository breaks it ${count(sum([...counts.values()]), "time")} today`;
  return {
    summary:
      broken.length === 0
        ? `${times}.`
        : `${times}, in ${count(broken.length, "file")}: ${listSome(broken)}. Only new findings block.`,
    suspects: [...new Set([...broken, ...files.filter((file) => COMPONENT_FILE.test(file))])],
  };
}

/** A syntax error is ESLint's to report. */
function parseUnlessBroken(file: string, text: string): Script | undefined {
  try {
    return parseScript(file, text);
  } catch {
    return undefined;
  }
}

function describeScripts(root: string, rule: TeamRule, files: string[]): string {
  const scripts = files
    .filter((file) => path.posix.basename(file) === "package.json")
    .flatMap((file) => {
      const manifest = path.join(root, file);
      return Object.entries(parseManifest(readSource(manifest))?.scripts ?? {}).flatMap(
        ([name, text = ""]) => {
          const own = readCommand(text, path.dirname(manifest)).filter(({ script }) => script === undefined);
          return own.some((action) => judgeCommand(rule, action, { root })) ? `${name} in ${file}` : [];
        },
      );
    });
  const found = `It matches ${count(scripts.length, "package script")} today`;
  if (scripts.length === 0) return `${found}.`;
  return `${found}: ${listSome(scripts)}. ${rule.scripts ? "An agent can no longer run these." : "It judges only what an agent types, so these still run."}`;
}
