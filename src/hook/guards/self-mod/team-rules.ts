// An agent may add a team rule, and mend or drop one until it is committed.
import path from "node:path";
import { isKnown, UNKNOWN, type Action, type ExecAction } from "../../../agents/actions.ts";
import { askGit } from "../../../agents/shell/git/ask.ts";
import { readGitAction, type GitCommand } from "../../../agents/shell/git/command.ts";
import { readPackageCommand } from "../../../agents/shell/package-managers.ts";
import { readCommand } from "../../../agents/shell/reader/read-command.ts";
import { parseRule } from "../../../analysis/team-rules/format/parse.ts";
import { catchFault, isFault, RULES_FOLDER, toRuleId } from "../../../analysis/team-rules/rule.ts";
import { readSource } from "../../../platform/files/read.ts";
import { findRepository } from "../../../platform/git/repository.ts";
import { splitNul } from "../../../platform/git/run.ts";
import { parseOptions } from "../../../platform/process/parse-options.ts";
import { ASK_THE_PERSON } from "./messages.ts";

/** These change no draft. */
const IDLE_PROGRAM = /^(?:cd|pushd|ls|cat|echo|printf|mkdir|guardlint|npm|pnpm|yarn|bun|git)$/;

/** Why a `guardlint` or `git` command that touches the team's rules is a person's act, if it is. */
export function describeRuleChange(action: ExecAction, actions: readonly Action[]): string | undefined {
  const git = readGitAction(action);
  if (git) return describeUntracking(git, actions.slice(actions.indexOf(action)));
  const { has, get, operands } = parseOptions(action.args, "h|help file= rule= title= trap= instead=");
  const [command, subcommand, id = ""] = operands;
  const root = findRepository(action.cwd)?.root;
  if (action.program !== "guardlint" || root === undefined || has("help")) return undefined;

  const isAdding = command === "rule" && subcommand === "add";
  const replaces = isAdding && (has("replace") || operands.slice(3).some((word) => !isKnown(word)));
  if (replaces || (command === "rule" && subcommand === "remove")) {
    if (!isKnown(id))
      return "Name the rule in plain text, since only a person changes one that is committed.";
    if (isCommitted(root, toRuleId(id))) return describeCommitted(`${RULES_FOLDER}/${toRuleId(id)}.md`);
  }
  const draft = isAdding ? (get("file") ?? "-") : command === "docs" ? get("rule") : undefined;
  return draft === undefined ? undefined : describeDraft(readDraft(draft, action, actions), root);
}

/** Any branch counts, so that taking the file out of one does not free it. */
function isCommitted(root: string, id: string): boolean {
  const pathspec = `:(icase,literal)${RULES_FOLDER}/${id}.md`;
  return Boolean(
    askGit(root, ["rev-list", "-1", "--ignore-missing", "HEAD", "--branches", "--remotes", "--", pathspec]),
  );
}

function describeCommitted(file: string): string {
  return `${file} is a committed team rule, which only a person changes or removes. ${ASK_THE_PERSON}`;
}

/** `git rm --cached` leaves the file, and takes the rule from everybody else. */
function describeUntracking(
  { subcommand, options, cwd }: GitCommand,
  later: readonly Action[],
): string | undefined {
  const isAddedAgain = later.some((each) => {
    const git = readGitAction(each);
    return git?.subcommand === "add" && (git.options.has("all") || git.options.operands.includes("."));
  });
  if (
    !/^(?:rm|update-index)$/.test(subcommand) ||
    options.has("dry-run") ||
    options.operands.length === 0 ||
    isAddedAgain
  )
    return undefined;
  const root = findRepository(cwd)?.root ?? cwd;
  const file = splitNul(askGit(cwd, ["ls-files", "-z", "--full-name", "--", ...options.operands])).find(
    (each) => each.startsWith(`${RULES_FOLDER}/`) && isCommitted(root, toRuleId(each)),
  );
  return file && describeCommitted(file);
}

/** `UNKNOWN` where an earlier part of the command makes it. */
function readDraft(name: string, action: ExecAction, actions: readonly Action[]): string {
  const earlier = actions.slice(0, actions.indexOf(action));
  const mayBeMade = earlier.some((each) => each.kind === "exec" && !IDLE_PROGRAM.test(each.program));
  const isPiped = name === "-" || name === "/dev/stdin";
  // With nothing before it, what cannot be read is no input at all.
  if (isPiped)
    return earlier.some(({ kind }) => kind === "exec") || action.stdin() !== UNKNOWN ? action.stdin() : "";
  const file = path.resolve(action.cwd, name);
  const write = earlier.findLast((each) => each.kind === "write" && each.path === file);
  if (write?.kind === "write") return write.text ?? UNKNOWN;
  return isKnown(name) ? (readSource(file) ?? (mayBeMade ? UNKNOWN : "")) : UNKNOWN;
}

function describeDraft(text: string, root: string): string | undefined {
  if (!isKnown(text))
    return "The rule's text cannot be seen here. Write it to a file first, then name that file in a command of its own.";
  const rule = catchFault("", () => parseRule("draft.md", text));
  const command = isFault(rule) ? undefined : rule.run.find((each) => !isPackageScript(each, root));
  return (
    command &&
    `In a rule that an agent adds, \`run\` may name only a script of package.json, as in \`npm run typecheck\`, and \`${command}\` is none. Name such a script, or ask the person to add this rule.`
  );
}

/** With no arguments of its own, and nothing around it. */
function isPackageScript(line: string, root: string): boolean {
  const actions = /^[\p{L}\p{N}@:./*=_"' -]+$/u.test(line) ? readCommand(line, root) : [];
  const [first] = actions;
  const command =
    first?.kind === "exec" &&
    !first.wrappers &&
    Object.keys(first.env).length === 0 &&
    readPackageCommand(first);
  return (
    command !== false &&
    command?.verb === "run" &&
    command.rest.length === 1 &&
    command.options.given.every(({ name }) =>
      /^(?:filter|all|cwd|workspace-root|s|silent|if-present)$/.test(name),
    ) &&
    actions.some(({ script }) => script !== undefined)
  );
}
