import path from "node:path";
import type { Action, ReadAction } from "../../../agents/actions.ts";
import { askGit } from "../../../agents/shell/git/ask.ts";
import { renderMessage } from "../../../analysis/team-rules/expressions.ts";
import { judgePath } from "../../../analysis/team-rules/judge-paths.ts";
import type { TeamRule } from "../../../analysis/team-rules/rule.ts";
import { isInside, resolveLinks, toRelative } from "../../../platform/files/paths.ts";
import { getLinkStats, getStats, readSource } from "../../../platform/files/read.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { listSome } from "../../../platform/lists.ts";
import type { Verdict } from "../../guard.ts";
import { isAgentsOwn, type Target, type TargetGroup } from "../../targets.ts";
import { findOrigin } from "../secret-file/origin.ts";
import { isByHand, isPassedOver } from "../support/by-hand.ts";
import { toVerdict, type Subject } from "./rules.ts";

/** `create` and `edit` rules. One verdict for each rule, with all the files that break it. */
export async function judgeWrites(
  subjects: readonly Subject<TargetGroup>[],
  actions: readonly Action[],
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const { item, repository, rules } of subjects) {
    const changes: { target: Target; files: string[] }[] = [];
    for (const target of item.targets) {
      const { action } = target;
      if (action.kind === "chmod" || !isAgentsOwn(target) || (action.kind === "write" && action.onlyFormats))
        continue;
      changes.push({ target, files: await listFiles(repository, target) });
    }
    for (const rule of rules) {
      const broken = changes.flatMap(({ target, files }) =>
        files.filter(
          (file) =>
            judgePath(rule, file) &&
            (rule.kind === "edit"
              ? isEdit(target, file, repository, actions)
              : isCreation(target, file, repository, actions)),
        ),
      );
      verdicts.push(...report(rule, repository, broken));
    }
  }
  return verdicts;
}

export function judgeReads(subjects: readonly Subject<ReadAction>[], actions: readonly Action[]): Verdict[] {
  const [first] = subjects;
  if (!first) return [];
  const { repository, rules } = first;
  const files = subjects.flatMap(({ item }) => listRead(item, repository, actions));
  return rules.flatMap((rule) =>
    report(
      rule,
      repository,
      files.filter((file) => judgePath(rule, file)),
    ),
  );
}

function report(rule: TeamRule, { root }: Repository, files: string[]): Verdict[] {
  if (files[0] === undefined) return [];
  return [
    toVerdict(rule, `${listSome([...new Set(files)])}: ${renderMessage(rule)}`, path.join(root, files[0])),
  ];
}

async function listFiles(repository: Repository, target: Target): Promise<string[]> {
  const { action, absolute, file } = target;
  if (!action.recursive) return [file];
  const below = (await import("../support/exemptions.ts")).listAffectedFiles(repository, target);
  // Git lists nothing in a folder that it ignores.
  return below.length === 0 && action.kind === "delete" && getStats(absolute) ? [file] : below;
}

function isEdit({ action }: Target, file: string, { root }: Repository, actions: readonly Action[]): boolean {
  if (action.kind !== "write") return getLinkStats(path.join(root, file)) !== undefined;
  const text = readSource(path.join(root, file));
  if (text !== undefined && isPassedOver(action, text, actions)) return false;
  // A command that runs the generator may also tidy its output.
  return actions.every(
    (each) =>
      each.kind !== "write" ||
      each.path !== action.path ||
      (each !== action && (each.onlyFormats ?? each.via === "git")) ||
      isByHand(each, actions, () => true),
  );
}

function isCreation(
  { action }: Target,
  file: string,
  { root }: Repository,
  actions: readonly Action[],
): boolean {
  if (
    action.kind !== "write" ||
    getLinkStats(path.join(root, file)) ||
    file.split("/").includes("node_modules")
  )
    return false;
  const last = actions
    .slice(actions.indexOf(action))
    .findLast(
      (each) => (each.kind === "write" || each.kind === "delete") && isInside(each.path, action.path),
    );
  // Neither one that the command removes again, nor one that is written anew after its deletion.
  return last?.kind !== "delete" && askGit(root, ["cat-file", "-e", `HEAD:${file}`]) === undefined;
}

/** The path as it is named and where it really lies. A search of a wider folder counts only by the globs that it names. */
function listRead(read: ReadAction, { root }: Repository, actions: readonly Action[]): string[] {
  const origin = findOrigin(read, actions)?.file;
  if (origin === undefined) return [];
  const named = [origin, ...(read.search?.include ?? []).map((glob) => path.join(origin, glob))];
  return named
    .flatMap((file) => [file, resolveLinks(file)])
    .flatMap((file) => (file !== root && isInside(root, file) ? toRelative(root, file) : []));
}
