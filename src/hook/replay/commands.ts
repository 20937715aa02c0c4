// The commands that a repository shows: its package scripts, and the `git commit` that wrote each message.
import path from "node:path";
import { judgeCommand } from "../../agents/command-rules/judge.ts";
import { readCommand } from "../../agents/shell/reader/read-command.ts";
import { isSample } from "../../analysis/project-path.ts";
import { getTeamRuleId, type TeamRule } from "../../analysis/team-rules/rule.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { readSource } from "../../platform/files/read.ts";
import { git, splitNul } from "../../platform/git/run.ts";
import { isRecord, parseJsonc } from "../../platform/jsonc.ts";
import { explainCommand } from "../explain.ts";
import type { Guard } from "../guard.ts";
import { guards } from "../guards/index.ts";
import { OUTCOMES, type Objection, type Run } from "./run.ts";

/** These judge a session and keep records of it. The team's rules are replayed apart. */
const SESSION_GUARDS = new Set(["team", "tdd-phase", "worktree-scope", "dependency-docs", "weakened-check"]);

/** Without `watch`, no record of a turn is begun. */
export const COMMAND_GUARDS: Guard[] = guards
  .filter(({ id, runsLast }) => !runsLast && !SESSION_GUARDS.has(id))
  .map((guard) => ({ ...guard, watch: undefined }));

const ONLY_WHEN_TYPED = "The script itself may run, since the rule has no `scripts: true`.";

/** For the shell reader, which reads bash on every system. */
const quote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

export interface Script {
  /** Its package.json, from the root. */
  file: string;
  name: string;
  command: string;
}

export function listScripts(root: string): Script[] {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ":(glob)**/package.json"];
  return [...new Set(splitNul(git(root, args)))].flatMap((file) => {
    const { value } = parseJsonc(readSource(path.join(root, file)) ?? "");
    const scripts = !isSample(file) && isRecord(value) && isRecord(value.scripts) ? value.scripts : {};
    return Object.entries(scripts).flatMap(([name, command]) =>
      typeof command === "string" ? { file, name, command } : [],
    );
  });
}

export async function judgeScript(run: Run, { file, name, command }: Script): Promise<Objection[]> {
  const cwd = path.join(run.repository.root, path.dirname(file));
  const objections = judgeByRules(run, run.rules, command, cwd).map(({ rule, objection }) =>
    rule.scripts ? objection : { ...objection, message: `${objection.message} ${ONLY_WHEN_TYPED}` },
  );
  const wanted = COMMAND_GUARDS.filter(({ id }) => run.isWanted(id));
  const { env, lintService } = run;
  const { rulings } = await explainCommand(`npm run ${quote(name)}`, cwd, {
    env,
    lintService,
    guards: wanted,
  });
  for (const { guard, outcome, message } of rulings) {
    if (outcome === "error") run.failures.add(`The script ${name} in ${file}: ${message}`);
    else if (outcome !== "bypassed" && run.isWanted(guard))
      objections.push({ rule: guard, outcome, message });
  }
  return objections.map((objection) => ({ ...objection, file }));
}

/** A commit does not tell with which other flags it was made, so only a rule about its message can judge it. */
export function judgesMessage({ kind, patterns }: TeamRule): boolean {
  return kind === "command" && patterns.some((each) => /\bcommit\b.*\s(?:-\w*m|--message)\b/.test(each));
}

export function judgeMessage(run: Run, message: string): Objection[] {
  const command = `git commit -m ${quote(message)}`;
  return judgeByRules(run, run.rules.filter(judgesMessage), command, run.repository.root).map(
    ({ objection }) => objection,
  );
}

function judgeByRules({ repository, failures }: Run, rules: TeamRule[], command: string, cwd: string) {
  // A script that this one runs has its own turn.
  const actions = readCommand(command, cwd).filter(({ script }) => script === undefined);
  const place = { root: repository.root, actions };
  return rules.flatMap((rule): { rule: TeamRule; objection: Objection } | [] => {
    try {
      const [match] =
        rule.kind === "command" ? actions.flatMap((action) => judgeCommand(rule, action, place) ?? []) : [];
      const outcome = OUTCOMES[rule.level];
      return match ? { rule, objection: { rule: getTeamRuleId(rule), outcome, message: match.message } } : [];
    } catch (error) {
      if (!(error instanceof GuardlintError)) throw error;
      failures.add(error.message);
      return [];
    }
  });
}
