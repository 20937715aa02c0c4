import { CLIENTS } from "../../agents/clients/index.ts";
import { runCheck } from "../../lint/check/run-check.ts";
import { findDefaultBranch } from "../../platform/git/default-branch.ts";
import { getCurrentBranch, requireRepository } from "../../platform/git/repository.ts";
import { createWorkflowFileMatcher } from "../ledger/always-in-scope.ts";
import { createAlwaysPassesTest } from "../ledger/always-passes.ts";
import { hashScope, listChanges, listUncommittedWork, readCommitContent } from "../ledger/content.ts";
import { createScopeMatcher, isDone, type Ledger } from "../ledger/format.ts";
import { getHandoffPath } from "../../project/paths/ledger.ts";
import { readLedger } from "../ledger/read.ts";
import { computeRisk } from "../ledger/risk.ts";
import { findBranchBase } from "../ledger/checkpoint.ts";
import { findLoweredRisk, hashGate, type Workspace } from "../ledger/store.ts";
import { hasRunFinish, readTicketRecord } from "../ledger/tickets.ts";
import type { ProjectLinter } from "../../lint/project-linter.ts";
import { formatResults, hasErrors } from "../../lint/results.ts";
import { quoteArgument } from "../../platform/process/quote.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { describeOpenCycle } from "../tdd/open-cycle.ts";
import { listMaintenance, type Maintenance } from "../tdd/state.ts";
import {
  canFastForward,
  findOverlaps,
  findScriptChanges,
  type Overlap,
  type ScriptChange,
} from "./branch-changes.ts";
import { findTicketWorktree } from "../ledger/worktrees.ts";
import { listRuleFaults } from "../team-rules/faults.ts";

export interface Review {
  ticket: string;
  worktree: string;
  branch: string;
  default_branch: string;
  /** Why the ledger does not count as finished. */
  ledger_problem: string | null;
  /** What the TDD phases still ask of an unfinished ticket. */
  tdd_problem: string | null;
  /** Apart from the handoff note. */
  uncommitted: string[];
  /** The merge command then begins by committing it. */
  handoff_uncommitted: boolean;
  actions_that_cannot_fail: { task: string; action: string }[];
  out_of_scope: string[];
  seam_tasks: { id: string; title: string }[];
  irregular_tasks: string[];
  changed_since_finish: boolean;
  changed_scripts: ScriptChange[];
  overlaps: Overlap[];
  maintenance: Maintenance[];
  findings: string[];
  check_passes: boolean;
  fast_forward: boolean;
  /** Uncommitted files in the main checkout that the merge would overwrite. */
  in_the_way: string[];
  /** For a person to run, once nothing but their judgement stands before the merge. */
  merge_command: string | null;
}

/** Reports on a ticket's worktree. It changes nothing. */
export async function reviewWorktree(
  workspace: Workspace,
  ticket: string,
  linter: ProjectLinter,
): Promise<Review> {
  const { config } = workspace;
  const { repository, branch } = requireWorktree(workspace, ticket);
  const { root, mainRoot } = repository;
  const base = findBranchBase(repository);
  const head = base.head?.oid ?? "HEAD";
  const content = readCommitContent(root, head);
  const changed = listChanges(readCommitContent(root, base.commit), content);

  const ledger = readLedger(root, ticket);
  const tasks = ledger?.tasks ?? [];
  const isInScope = createScopeMatcher(tasks);
  const isWorkflowFile = createWorkflowFileMatcher(root, config, ledger);
  const check = await runCheck(repository, {
    linter,
    clients: CLIENTS,
    listRuleFaults,
    subject: { kind: "commit", commit: head, branch },
  });
  if (check.failures.length > 0) throw new GuardlintError(check.failures.join("\n"));
  const target = findDefaultBranch(repository, config.defaultBranch);
  const isOnTarget = getCurrentBranch(requireRepository(mainRoot)) === target.name;
  const merged = new Set(changed);
  const [uncommitted, handoff] = [listUncommittedWork(root), getHandoffPath(ticket)];
  const alwaysPasses = createAlwaysPassesTest(root);

  const facts = {
    ticket,
    worktree: root,
    branch,
    default_branch: target.name,
    ledger_problem: findLedgerProblem({ repository, config }, ledger),
    tdd_problem: (ledger && describeOpenCycle({ repository, config }, ledger)) ?? null,
    uncommitted: uncommitted.filter((file) => file !== handoff),
    handoff_uncommitted: uncommitted.includes(handoff),
    actions_that_cannot_fail: tasks.flatMap(({ id, verification_actions }) =>
      verification_actions.filter(alwaysPasses).map((action) => ({ task: id, action })),
    ),
    out_of_scope: ledger ? changed.filter((file) => !isInScope(file) && !isWorkflowFile(file)) : [],
    seam_tasks: tasks
      .filter(
        (task) =>
          task.risk === "seam" || computeRisk(task.scope_paths, config.ledger.seams, changed) === "seam",
      )
      .map(({ id, title }) => ({ id, title })),
    irregular_tasks: tasks.filter((task) => task.irregular).map(({ id }) => id),
    changed_since_finish:
      ledger?.scope_hash !== undefined && ledger.scope_hash !== hashScope(content, isInScope),
    changed_scripts: findScriptChanges(root, { base: base.commit, head }, changed),
    overlaps: findOverlaps(repository, changed),
    maintenance: listMaintenance(repository, ticket),
    findings: formatResults(check.results, root).split("\n").filter(Boolean),
    check_passes: !hasErrors(check.results),
    fast_forward: canFastForward(root, target.localTip ?? target.remote?.tip, head),
    in_the_way: isOnTarget ? listUncommittedWork(mainRoot).filter((file) => merged.has(file)) : [],
  };
  const isMergeable =
    facts.ledger_problem === null &&
    facts.uncommitted.length === 0 &&
    facts.check_passes &&
    facts.fast_forward;
  const [there, note] = [`git -C ${quoteArgument(root)}`, quoteArgument(handoff)];
  const steps = [
    ...(facts.handoff_uncommitted
      ? [`${there} add ${note}`, `${there} commit -m "docs(handoff): ${ticket}" ${note}`]
      : []),
    ...(isOnTarget ? [] : [`git switch ${quoteArgument(target.name)}`]),
    `git merge --ff-only ${quoteArgument(branch)}`,
  ];
  return { ...facts, merge_command: isMergeable ? steps.join(" && ") : null };
}

function requireWorktree({ repository, config }: Workspace, ticket: string) {
  const worktree = findTicketWorktree(repository, config, ticket);
  if (!worktree) {
    throw new GuardlintError(
      `${ticket} has no worktree, or it is in the middle of a rebase. \`guardlint worktree new ${ticket}\` makes one, also for a branch that exists.`,
    );
  }
  const { branch } = worktree;
  if (branch !== undefined) return { ...worktree, branch };
  throw new GuardlintError(
    `${worktree.repository.root} is on no branch. End its rebase, or check the branch out.`,
  );
}

function findLedgerProblem(workspace: Workspace, ledger: Ledger | undefined): string | null {
  if (!ledger) return "the branch has no ledger for this ticket";
  const open = ledger.tasks.filter((task) => !isDone(task)).map(({ id }) => id);
  if (open.length > 0) return `${open.join(", ")} not done`;
  const { gates } = readTicketRecord(workspace.repository, ledger.ticket);
  if (gates.length > 0 && !gates.includes(hashGate(ledger)))
    return "its tasks were changed without `ledger amend`";
  const lowered = findLoweredRisk(workspace, ledger);
  if (lowered) return `the risk of ${lowered.id} was lowered, which \`ledger amend\` undoes`;
  return hasRunFinish(workspace.repository, ledger)
    ? null
    : `run \`guardlint ledger finish ${ledger.ticket}\` in the worktree`;
}
