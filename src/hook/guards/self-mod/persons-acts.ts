import path from "node:path";
import type { ExecAction } from "../../../agents/actions.ts";
import { CLIENTS } from "../../../agents/clients/index.ts";
import { findRepository, type Repository } from "../../../platform/git/repository.ts";
import { tryGit } from "../../../platform/git/run.ts";
import { readGitAction, type GitCommand } from "../../../agents/shell/git/command.ts";
import { parseOptions } from "../../../platform/process/parse-options.ts";
import { readPackageCommand } from "../../../agents/shell/package-managers.ts";
import type { GuardContext } from "../../guard.ts";
import { describeUnbanning, REMOVING_GUARDLINT } from "./messages.ts";

/** The subcommands that can bring another branch's commits into the default branch. */
const MERGING_SUBCOMMANDS = new Set(
  "merge pull push fetch rebase reset checkout switch branch update-ref".split(" "),
);

/** Why a program is one that only a person runs, if it is. */
export async function describePersonsAct(
  action: ExecAction,
  context: GuardContext,
): Promise<string | undefined> {
  if (action.env.HARNESS_SELF_MOD_OK === "1" && startsAgent(action)) {
    return "This starts another agent with its guards loosened, which only a person does. Start it as it is, or tell the person what needs to change and why.";
  }
  if (mayChangeTeamRules(action))
    return (await import("./team-rules.ts")).describeRuleChange(action, context.call.actions);
  if (action.program === "guardlint") return describeOwnCommand(action);
  if (action.program === "gh") return describePullRequestMerge(action, context);
  const git = readGitAction(action);
  if (git)
    return MERGING_SUBCOMMANDS.has(git.subcommand) ? describeTicketMerge(action, git, context) : undefined;
  return removesGuardlint(action) ? REMOVING_GUARDLINT : undefined;
}

function mayChangeTeamRules({ program, args }: ExecAction): boolean {
  if (program === "guardlint") return args[0] === "rule" || args.includes("promote");
  return (
    program === "git" &&
    (args.includes("--cached") || args.includes("--force-remove")) &&
    !args.includes("diff")
  );
}

/** Its hooks would take this command's variables for their own environment. */
function startsAgent({ program, args }: ExecAction): boolean {
  return (
    CLIENTS.some(({ binaries }) => binaries.includes(program)) ||
    (program === "guardlint" && args[0] === "delegate")
  );
}

async function describeOwnCommand({ args, cwd }: ExecAction): Promise<string | undefined> {
  const { has, operands } = parseOptions(args, "h|help V|version reason= invariant= agent=");
  const [command, subcommand, subject = ""] = operands;
  if (has("help", "version")) return undefined;
  if (command === "approve") {
    return "`guardlint approve` records a person's decision, so only a person runs it. Undo the change that needs it, or tell the person which file needs approval and why.";
  }
  if (command === "init" && !has("dry-run")) {
    return "`guardlint init` rewrites the hooks and configs that guard this project, so only a person runs it. `guardlint doctor` shows what is wrong: pass that on to the person.";
  }
  if (command === "ledger" && subcommand === "amend") {
    return "`guardlint ledger amend` changes the checks that decide when your tasks are done, so only a person runs it. Put the change in the PRD, and ask the person to amend the ledger.";
  }
  if (command === "memory" && subcommand === "remove") {
    const { getBansOfEntry } = await import("../../../analysis/memory/bans.ts");
    const bans = getBansOfEntry(findRepository(cwd)?.root ?? cwd, subject);
    return bans.length > 0 ? describeUnbanning(bans) : undefined;
  }
  if (command === "ledger" && subcommand === "new") {
    const repository = findRepository(cwd);
    const { hasWorkBegun } = await import("../../../workflow/ledger/tickets.ts");
    if (!repository || !hasWorkBegun(repository, path.parse(subject).name.normalize("NFC"))) return undefined;
    return "Work on this ticket has begun, and from then on only a person changes its tasks. Put the change in the PRD, and ask the person to amend the ledger.";
  }
  return undefined;
}

function removesGuardlint(action: ExecAction): boolean {
  const command = readPackageCommand(action);
  if (!command || command.options.has("global", "dry-run", "help", "h")) return false;
  const { verb, operands } = command;
  if (verb === "add") return operands.some((name) => /^guardlint@npm:(?!guardlint(?:@|$))/.test(name));
  if (verb === "remove") return operands.some((name) => /^guardlint(?:@|$)/.test(name));
  return (
    verb === "pkg" &&
    operands[0] === "delete" &&
    operands.some((key) => /ependencies[.[]"?guardlint\b(?!-)/.test(key))
  );
}

async function describeTicketMerge(
  action: ExecAction,
  git: GitCommand,
  context: GuardContext,
): Promise<string | undefined> {
  const { findDefaultBranchMove, listMoves } = await import("../support/branch-moves.ts");
  const moves = listMoves(action, git, context).filter(({ source, target }) => source !== target);
  if (moves.length === 0) return undefined;
  const { findTicketOfBranch } = await import("../../../workflow/ledger/tickets.ts");
  const ticketMoves = moves.flatMap((move) => {
    const tickets = listBranches(move.source, move.repository).map((branch) =>
      findTicketOfBranch(move.repository, branch),
    );
    const ticket = tickets.find(Boolean);
    return ticket === undefined ? [] : { ...move, ticket };
  });
  const move = findDefaultBranchMove(ticketMoves, context);
  return move && describeMerging(move.ticket, move.target);
}

/** The branches that a revision stands for: `SHOP-12~1` is still that branch's work, and so is the id of its tip. */
function listBranches(revision: string, { root }: Repository): string[] {
  const [name = ""] = revision.split(/[~^]|@\{/, 1);
  if (!/^(?:[\da-f]{7,64}|FETCH_HEAD)$/.test(name)) return [name];
  return tryGit(root, ["for-each-ref", "--format=%(refname)", `--points-at=${name}`])?.split("\n") ?? [];
}

async function describePullRequestMerge(
  action: ExecAction,
  { call }: GuardContext,
): Promise<string | undefined> {
  const table = "R|repo= b|body= F|body-file= t|subject= A|author-email= match-head-commit= h|help";
  const { has, operands } = parseOptions(action.args, table);
  const isMerge = operands[0] === "pr" && operands[1] === "merge" && !has("help", "disable-auto");
  const repository = isMerge && !action.isCwdUnknown ? findRepository(action.cwd) : undefined;
  if (!repository) return undefined;
  const { findTicketOfBranch } = await import("../../../workflow/ledger/tickets.ts");
  const { findBranchAt } = await import("../../../agents/shell/git/branches.ts");
  const ticket = findTicketOfBranch(
    repository,
    operands[2] ?? findBranchAt(action, call.actions, repository) ?? "",
  );
  return ticket && describeMerging(ticket, "the default branch");
}

function describeMerging(ticket: string, defaultBranch: string): string {
  return `This merges the work on ticket ${ticket} into ${defaultBranch}, which only a person does. Run \`guardlint worktree review ${ticket}\` from the main checkout, and hand the person its report.`;
}
