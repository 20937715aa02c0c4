import { getCurrentBranch, type Repository } from "../../platform/git/repository.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { foldText } from "../../platform/lists.ts";
import { readActive } from "./active.ts";
import { isFinished, type Ledger, type Task } from "./format.ts";
import { toTicket } from "../../project/paths/ledger.ts";
import { listTickets, readLedger } from "./read.ts";
import { findTicketOfBranch } from "./tickets.ts";

/** What a user typed, any of it optional: `task` may also be a ticket, or `<ticket>/<task>`. */
export interface Selection {
  ticket?: string;
  task?: string;
}

/** A ticket in the spelling of its ledger, where it has one. */
export function nameTicket(root: string, typed: string): string {
  const ticket = toTicket(typed);
  return findSpelling(listTickets(root), ticket) ?? ticket;
}

/** The ticket that this worktree is at: the active one, else its branch's. */
function findCurrentTicket(repository: Repository): string | undefined {
  const tickets = listTickets(repository.root);
  const ofBranch = findTicketOfBranch(repository, getCurrentBranch(repository) ?? "");
  return [readActive(repository)?.ticket, ofBranch].find(
    (ticket) => ticket !== undefined && tickets.includes(ticket),
  );
}

/** Fills in the ticket where only one can be meant. */
export function resolveSelection(
  repository: Repository,
  typed: Selection,
): { ticket: string; task?: string } {
  const { root } = repository;
  if (typed.ticket !== undefined) return { ticket: nameTicket(root, typed.ticket), task: typed.task };
  const tickets = listTickets(root);
  if (tickets.length === 0) {
    throw new GuardlintError(
      "There is no ledger here. Run `guardlint ledger new docs/prd/<ticket>.md` first.",
    );
  }

  const { task } = typed;
  const isCandidate = (ledger: Ledger | undefined): ledger is Ledger =>
    ledger !== undefined && (task === undefined || findTask(ledger, task) !== undefined);
  const currentTicket = findCurrentTicket(repository);
  const current = currentTicket === undefined ? undefined : readLedger(root, currentTicket);
  if (isCandidate(current) && !isFinished(current)) return { ticket: current.ticket, task };

  const [, prefix = "", rest] = /^([^/:#]*)(?:[/:#](.+))?$/.exec(task ?? "") ?? [];
  const named = findSpelling(tickets, prefix);
  if (named !== undefined) return { ticket: named, task: rest ?? findOwnTask(root, named, prefix) };

  const candidates = tickets.map((ticket) => readLedger(root, ticket)).filter(isCandidate);
  const open = candidates.filter((ledger) => !isFinished(ledger));
  const choices = open.length > 0 ? open : isCandidate(current) ? [current] : candidates;
  if (choices.length === 1 && choices[0]) return { ticket: choices[0].ticket, task };
  if (choices.length > 1) {
    const names = choices.map(({ ticket }) => ticket).join(", ");
    throw new GuardlintError(`Several tickets fit: ${names}. Name one with --ticket.`);
  }
  const only = currentTicket ?? (tickets.length === 1 ? tickets[0] : undefined);
  if (only !== undefined) return { ticket: only, task };
  throw new GuardlintError(`No ledger has a task ${task ?? ""}. \`guardlint ledger status\` lists them.`);
}

export function requireTask(ledger: Ledger, id: string): Task {
  const task = findTask(ledger, id);
  if (task) return task;
  const ids = ledger.tasks.map((other) => other.id).join(", ");
  throw new GuardlintError(`${ledger.ticket} has no task ${id}. Its tasks are ${ids}.`);
}

function findTask({ tasks }: Ledger, id: string): Task | undefined {
  return tasks.find((task) => task.id === id) ?? tasks.find((task) => foldText(task.id) === foldText(id));
}

/** A task may have its ticket's name. */
function findOwnTask(root: string, ticket: string, id: string): string | undefined {
  const ledger = readLedger(root, ticket);
  return ledger && findTask(ledger, id)?.id;
}

function findSpelling(names: readonly string[], typed: string): string | undefined {
  return names.includes(typed) ? typed : names.find((name) => foldText(name) === foldText(typed));
}
