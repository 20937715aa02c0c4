import { UNKNOWN, type Action } from "../agents/actions.ts";
import { isInside, toRelative } from "../platform/files/paths.ts";
import { judgeCall, type JudgeOptions } from "./judge.ts";
import { PROBE_SESSION_ID } from "../agents/probe.ts";
import type { Ruling } from "./ruling.ts";

export interface Explanation {
  verdict: Ruling["outcome"] | "passed";
  /** What the command was read into. `…` stands for text that only running it would tell. */
  actions: Action[];
  rulings: Ruling[];
  /** Why the settings could not be read. The defaults were used. */
  configProblem?: string;
}

type Row = [kind: string, subject: string, notes: string];

const BY_WEIGHT = ["blocked", "asked", "bypassed", "warned", "error"] as const;

/** How the hook would read and judge a shell command. It runs nothing, and logs nothing. */
export async function explainCommand(
  command: string,
  cwd: string,
  options: JudgeOptions,
): Promise<Explanation> {
  const { context, rulings, configProblem } = await judgeCall(
    {
      client: "explain",
      event: "before-tool",
      sessionId: PROBE_SESSION_ID,
      canAsk: true,
      cwd,
      actions: [{ kind: "run", command, cwd }],
    },
    options,
  );
  const show = (text: string) => text.replaceAll(UNKNOWN, "…");
  const actions = context.call.actions.flatMap((action): Action | [] => {
    if (action.kind !== "exec") return action.kind === "run" ? [] : action;
    const env = Object.fromEntries(Object.entries(action.env).map(([name, value]) => [name, show(value)]));
    return {
      ...action,
      args: action.args.map(show),
      env,
      wrappers: action.wrappers?.map((argv) => argv.map(show)),
    };
  });
  const verdict =
    BY_WEIGHT.find((outcome) => rulings.some((ruling) => ruling.outcome === outcome)) ?? "passed";
  return { verdict, actions, rulings, configProblem };
}

/** An action as a row: its kind, what it acts on, and the rest that is known. Paths are shown from `cwd`. */
export function describeAction(action: Action, cwd: string): Row {
  const [kind, subject, notes] = toRow(action, cwd);
  const origin = action.script === undefined ? "" : `from the script ${action.script}`;
  return [kind, subject, [notes, origin].filter(Boolean).join(", ")];
}

function toRow(action: Action, cwd: string): Row {
  const show = (file: string) => (isInside(cwd, file) ? toRelative(cwd, file) || "." : file);
  const quote = (word: string) => (/^[^\s"'\\$`|&;<>()*?]+$/.test(word) ? word : JSON.stringify(word));
  if (action.kind === "exec") {
    const env = Object.entries(action.env).map(([name, value]) => `${name}=${quote(value)}`);
    const folder = action.isCwdUnknown
      ? "in an unknown folder"
      : action.cwd === cwd
        ? ""
        : `in ${show(action.cwd)}`;
    return ["run", [...env, action.program, ...action.args.map(quote)].join(" "), folder];
  }
  if (action.kind === "change-within") return ["change", show(action.folder), "something in it"];
  if (!("path" in action)) return [action.kind, action.kind === "unread" ? action.reason : "", ""];

  const notes = [action.recursive && "and all below it", action.via === "git" && "through git"];
  if (action.kind === "write") {
    const { movedFrom, copiedFrom, text } = action;
    notes.push(
      movedFrom !== undefined && `moved from ${show(movedFrom)}`,
      copiedFrom !== undefined && `copied from ${show(copiedFrom)}`,
      text === undefined ? "text not known" : "text known",
    );
  }
  return [action.kind, show(action.path), notes.filter(Boolean).join(", ")];
}
