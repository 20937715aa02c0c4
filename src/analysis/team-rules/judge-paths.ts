// The kinds of rule that judge paths, all of them from the git root. A rule that fails its examples reports nothing.
import { groupBy } from "../../platform/group-by.ts";
import { listSome } from "../../platform/lists.ts";
import { createMemo } from "../../platform/memo.ts";
import { renderMessage } from "./expressions.ts";
import { matchesPath } from "./globs.ts";
import { fillNames, listNames } from "./named-globs.ts";
import { prove, tryLines } from "./proof.ts";
import type { Example, RuleFault, TeamRule } from "./rule.ts";

export interface ChangedPath {
  path: string;
  status: "added" | "modified" | "deleted";
}

export interface ChangeFinding {
  rule: TeamRule;
  /** The first of `paths`. */
  path: string;
  /** The new file for `create`, and all that calls for the other change for `with`. */
  paths: string[];
  message: string;
}

const companions = createMemo<string[][]>();

/** Whether a path is among those of the rule's own key: `create`, `edit`, `read` or `changes`. */
export function coversPath({ kind, patterns }: TeamRule, path: string): boolean {
  // Adding a rule or a waiver is no change that needs another.
  const isOurs = kind !== "edit" && kind !== "read" && path.startsWith(".guardlint/");
  return !isOurs && matchesPath(patterns, path);
}

/** Whether a `create`, `edit`, `read` or `run` rule is about this path. */
export function judgePath(rule: TeamRule, path: string): boolean {
  return coversPath(rule, path) && provePathRule(rule).length === 0;
}

/** What a `create` or `with` rule says of one change. Any other kind says nothing. */
export function judgeChange(rule: TeamRule, change: readonly ChangedPath[]): ChangeFinding[] {
  const findings = findInChange(rule, change);
  return findings.length > 0 && provePathRule(rule).length === 0 ? findings : [];
}

export function provePathRule(rule: TeamRule): RuleFault[] {
  const toPath = (line: string) => line.replaceAll("\\", "/").replace(/^\.?\//, "");
  const tryChange = (example: Example) => {
    const change: ChangedPath[] = [];
    tryLines(example, (line) => change.push({ path: toPath(line), status: "added" }) > 0);
    const isReported =
      rule.kind === "with"
        ? findInChange(rule, change).length > 0
        : change.some(({ path }) => coversPath(rule, path));
    return change.length === 0 ? [] : [{ offset: 0, isReported }];
  };
  return prove(
    rule,
    () => undefined,
    rule.kind === "with" || rule.kind === "run"
      ? tryChange
      : (example) => tryLines(example, (line) => coversPath(rule, toPath(line))),
  );
}

/** Each entry of `with`, with the list's exceptions. */
export function listCompanions(rule: TeamRule): string[][] {
  return companions(rule, "", () => {
    const exceptions = rule.with.filter((glob) => glob.startsWith("!"));
    return rule.with.filter((glob) => !exceptions.includes(glob)).map((glob) => [glob, ...exceptions]);
  });
}

function findInChange(rule: TeamRule, change: readonly ChangedPath[]): ChangeFinding[] {
  if (rule.kind !== "create" && rule.kind !== "with") return [];
  const covered = change.filter(({ path }) => coversPath(rule, path));
  const message = renderMessage(rule);
  if (rule.kind === "create")
    return covered.flatMap(({ path, status }) =>
      status === "added" ? { rule, path, paths: [path], message } : [],
    );

  const isNamed = rule.with.some((glob) => listNames(glob).length > 0);
  const isCompanion = (path: string) => listCompanions(rule).some((globs) => matchesPath(globs, path));
  const causes = covered.filter(({ path, status }) => {
    if (rule.isForNewFiles && status !== "added") return false;
    // `a.test.ts` needs no `a.test.test.ts`, and a deleted file may never have had a test.
    return !isNamed || (status !== "deleted" && !isCompanion(path));
  });
  // A test may go with its code, but deleting an old changeset is not writing one.
  const hasDeletion = causes.some(({ status }) => status === "deleted");
  const counted = change.filter(({ status }) => status !== "deleted" || hasDeletion);
  const listMissing = (cause: string) =>
    listCompanions(rule)
      .map((globs) => (isNamed ? globs.map((glob) => fillNames(glob, rule.patterns, cause)) : globs))
      .filter((globs) => !counted.some(({ path }) => matchesPath(globs, path)))
      .map(([glob = ""]) => glob.replace(/\\(?=\W)/g, ""))
      .join(" and ");
  const shared = isNamed ? undefined : listMissing("");
  const byMissing = groupBy(
    causes.map(({ path }) => path),
    (path) => shared ?? listMissing(path),
  );
  return [...byMissing].flatMap(([wanted, paths]) =>
    wanted === "" || paths[0] === undefined
      ? []
      : {
          rule,
          path: paths[0],
          paths,
          message: `${message} The change to ${listSome(paths)} has none to ${wanted}.`,
        },
  );
}
