// What today's rules would have said of the last commits, and of the package scripts. It writes and runs nothing.
import { getIdOfFile } from "../../analysis/team-rules/format/parse.ts";
import { readTeamRules } from "../../analysis/team-rules/load.ts";
import { describeFault, getTeamRuleId, judgesText, type TeamRule } from "../../analysis/team-rules/rule.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { listRuleFaults } from "../../workflow/team-rules/faults.ts";
import { judgeChanges } from "./changes.ts";
import { COMMAND_GUARDS, judgeMessage, judgeScript, judgesMessage, listScripts } from "./commands.ts";
import { listWritten, readHistory, type PastCommit } from "./history.ts";
import type { Objection, Run } from "./run.ts";

export interface ReplayOptions extends Omit<Run, "rules" | "isWanted" | "failures"> {
  count: number;
  /** The rules and guards to replay, with or without `team/` or `guardlint/`. None means all. */
  named: string[];
  /** The ids of guardlint's own ESLint rules. */
  builtIn: string[];
}

export interface ReplayFinding extends Objection {
  /** Either a commit with the first line of its message, or the name of a package script. */
  commit?: string;
  subject?: string;
  script?: string;
}

export interface ReplayReport {
  commits: number;
  scripts: number;
  findings: ReplayFinding[];
  /** What could not be seen, where that is no fault. */
  notes: string[];
  failures: string[];
}

export async function replay(options: ReplayOptions): Promise<ReplayReport> {
  const { repository, linter, count, named } = options;
  const { root } = repository;
  const { rules } = readTeamRules(root);
  const lintRules = [
    ...rules.filter(judgesText).map(getTeamRuleId),
    ...options.builtIn,
    ...linter.extraRules,
  ];
  const guardIds = ["weakened-check", ...COMMAND_GUARDS.map(({ id }) => id)];
  const known = [...rules.map(getTeamRuleId), ...lintRules, ...guardIds];
  const faults = listRuleFaults(root).map((fault) => ({ ...fault, id: `team/${getIdOfFile(fault.file)}` }));
  const wanted = named.map((name) =>
    resolveName(name, [...new Set([...known, ...faults.map(({ id }) => id)])]),
  );
  const isWanted = (id: string) => wanted.length === 0 || wanted.includes(id);
  const chosen = rules.filter((rule) => isWanted(getTeamRuleId(rule)));
  const failures = new Set(faults.filter(({ id }) => isWanted(id)).map(describeFault));
  const run: Run = { ...options, rules: chosen, isWanted, failures };

  const { commits, isCut } = readHistory(repository, count);
  const findings: ReplayFinding[] = [];
  const add = ({ oid, message }: PastCommit, objections: Objection[]) => {
    for (const each of objections)
      findings.push({ commit: oid, subject: message.split("\n", 1)[0], ...each });
  };
  for (const commit of commits) add(commit, await judgeChanges(run, commit, lintRules.some(isWanted)));
  for (const commit of chosen.some(judgesMessage) ? listWritten(root, commits) : [])
    add(commit, judgeMessage(run, commit.message));

  const scripts = listScripts(root);
  const told = new Set<string>();
  for (const script of scripts) {
    for (const objection of await judgeScript(run, script)) {
      // A guard follows one script into another, and names the one that it objects to.
      const key = [
        objection.file,
        objection.message,
        objection.rule.startsWith("team/") && script.name,
      ].join();
      if (!told.has(key)) findings.push({ script: script.name, ...objection });
      told.add(key);
    }
  }

  const notes = chosen.flatMap((rule) => describeUnseen(rule) ?? []);
  if (isCut) notes.push("This shallow clone has no older commits. `git fetch --unshallow` brings them.");
  return { commits: commits.length, scripts: scripts.length, findings, notes, failures: [...failures] };
}

function resolveName(name: string, known: string[]): string {
  const id = [name, `team/${name}`, `guardlint/${name}`].find((each) => known.includes(each));
  if (id !== undefined) return id;
  throw new GuardlintError(`There is no rule "${name}" to replay. Choose from: ${known.join(", ")}.`);
}

function describeUnseen(rule: TeamRule): string | undefined {
  const id = getTeamRuleId(rule);
  if (rule.kind === "read" || rule.kind === "run")
    return `${id} was not replayed: a commit does not tell what was ${rule.kind}.`;
  return rule.kind === "command" && rule.branch.length > 0
    ? `${id} was not replayed: neither a commit nor a script tells its branch.`
    : undefined;
}
