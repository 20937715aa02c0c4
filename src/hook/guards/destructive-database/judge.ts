import path from "node:path";
import { isKnown, UNKNOWN, type Action, type ExecAction } from "../../../agents/actions.ts";
import { judgeCommand } from "../../../agents/command-rules/judge.ts";
import { byName } from "../../../agents/shell/invocation.ts";
import { readCommand } from "../../../agents/shell/reader/read-command.ts";
import { isDisposable, type Address } from "../../../analysis/database/address.ts";
import { findMongoLosses } from "../../../analysis/database/mongo.ts";
import { findLosses, type Loss } from "../../../analysis/database/sql.ts";
import type { TeamRule } from "../../../analysis/team-rules/rule.ts";
import { getPackageRoot } from "../../../platform/files/package.ts";
import { readSource } from "../../../platform/files/read.ts";
import { lazy } from "../../../platform/lazy.ts";
import { parseOptions } from "../../../platform/process/parse-options.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { CLIENTS } from "./clients.ts";
import { getEnvironment } from "./environment.ts";
import { MIGRATORS } from "./migrators.ts";
import type { Tool, ToolCall } from "./tool.ts";

export const TOOLS = byName(CLIENTS, MIGRATORS);

/** The build makes it from destructive-database.md. */
const getRule = lazy(
  () =>
    JSON.parse(
      readSource(path.join(getPackageRoot(), "dist/rules/destructive-database.json")) ?? "",
    ) as TeamRule,
);

/** The variables that a command line may take a database's address from. */
const ADDRESS_NAME = /URL|URI|DSN|HOST|DATABASE|DB|PG|SQL|CONN|USER|PASS|PORT/;
const MAX_NAMES = 200;

export function judgeTool(written: ExecAction, context: GuardContext): Verdict | undefined {
  const tool = TOOLS.get(written.program);
  if (!tool) return undefined;
  const earlier = context.call.actions.slice(0, context.call.actions.indexOf(written));
  const action = withVariables(written, earlier, context);
  const call = toCall(tool, action, earlier, context.env);
  const losses = listLosses(tool, action, call);
  if (losses.length === 0) return undefined;

  const root = context.repository?.root ?? context.call.cwd;
  const addresses = tool.locate(call);
  const isSafe = (loss: Loss) =>
    addresses.length > 0 &&
    addresses.every((address) => isDisposable(redirect(address, loss), root, action.cwd));
  return toVerdict(losses.find((loss) => !isSafe(loss)));
}

/** `words` hold a command for another machine, where nothing is local. */
export function judgeRemote(
  { cwd, stdin }: ExecAction,
  words: string[],
  context: GuardContext,
): Verdict | undefined {
  const quote = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;
  const command = /\s/.test(words[0] ?? "") ? words.join(" ") : words.map(quote).join(" ");
  const losses = readCommand(command, cwd).flatMap((inner) => {
    const tool = inner.kind === "exec" && TOOLS.get(inner.program);
    if (!tool) return [];
    const action = { ...inner, stdin: () => (inner.stdin() === UNKNOWN ? stdin() : inner.stdin()) };
    return listLosses(tool, action, toCall(tool, action, [], context.env));
  });
  return toVerdict(losses[0]);
}

/** It names no address, since one may hold a password. */
function toVerdict(loss: Loss | undefined): Verdict | undefined {
  if (!loss) return undefined;
  return {
    outcome: "blocked",
    message: `\`${loss.statement}\` is aimed at a database that is not certainly a local or test one. ${getRule().message}`,
  };
}

function redirect(address: Address, { database, isElsewhere }: Loss): Address {
  if (isElsewhere) return { host: UNKNOWN };
  return { ...address, database: database ?? address.database };
}

/** The shell reader leaves `$DATABASE_URL` unknown. Here the line is read again with the values that it would have. */
function withVariables(action: ExecAction, earlier: Action[], context: GuardContext): ExecAction {
  const start = earlier.findLastIndex(({ kind }) => kind === "run");
  const line = earlier[start];
  if (line?.kind !== "run" || [...action.args, ...Object.values(action.env)].every(isKnown)) return action;
  // `A=1 psql $A` expands the value from before.
  const { names, withFiles } = getEnvironment({ ...action, env: {} }, earlier, context.env);
  const wanted = names.filter((name) => ADDRESS_NAME.test(name)).slice(0, MAX_NAMES);
  const variables = Object.fromEntries(wanted.map((name) => [name, withFiles([])(name) ?? UNKNOWN]));
  const isSame = (each: Action): each is ExecAction =>
    each.kind === "exec" && each.program === action.program;
  const before = context.call.actions.slice(start + 1).filter(isSame);
  const again = readCommand(line.command, line.cwd, { ...line, variables }).filter(isSame);
  const twin = again.length === before.length ? again[before.indexOf(action)] : undefined;
  if (!twin) return action;
  const env = Object.fromEntries(Object.keys(action.env).map((name) => [name, twin.env[name] ?? UNKNOWN]));
  return { ...action, args: twin.args, env };
}

function toCall(tool: Tool, action: ExecAction, earlier: Action[], inherited: NodeJS.ProcessEnv): ToolCall {
  const args = action.args.map((arg) => (tool.hasSingleDashes ? arg.replace(/^-(?=\w\w)/, "--") : arg));
  const environment = getEnvironment(action, earlier, inherited);
  const last = earlier.at(-1);
  const stdin = () => {
    const text = action.stdin();
    // After a program that it does not know, the reader no longer vouches for the file of `psql < file`.
    return text === UNKNOWN && last?.kind === "read" ? (environment.read(last.path) ?? "") : text;
  };
  return {
    ...parseOptions(args, tool.options),
    ...environment,
    getVariable: environment.withFiles([]),
    stdin,
  };
}

function listLosses({ language, listScripts }: Tool, action: ExecAction, call: ToolCall): Loss[] {
  if (call.has("help", "h", "dry-run")) return [];
  // With the options' values out of the way, the rule need not know which options take one.
  const flags = action.args.flatMap((arg) => /^--?[a-z][\w-]*(?==true$|$|=(?!false$))/i.exec(arg) ?? []);
  const plain = { ...action, args: [...call.operands, ...flags], wrappers: undefined };
  if (judgeCommand(getRule(), plain, { root: action.cwd })) {
    // Any other word may be a password.
    const words = getRule().patterns.flatMap((pattern) => pattern.split(" ").slice(1));
    const verbs = call.operands.filter((operand) =>
      words.some((word) => (word.endsWith("*") ? operand.startsWith(word.slice(0, -1)) : operand === word)),
    );
    return [{ statement: [action.program, ...verbs].join(" ") }];
  }
  if (!language) return [];
  const script = (listScripts?.(call) ?? []).join("\n;\n");
  if (language === "mongo") return findMongoLosses(script);
  if (language !== "redis") return findLosses(script, language, (file) => call.read(file) ?? "");
  return (script.match(/^flush(?:all|db)\b/gim) ?? []).map((word) => ({ statement: word.toUpperCase() }));
}
