import path from "node:path";
import * as v from "valibot";
import { writeJson } from "../../platform/files/write.ts";
import { getSharedStatePath, type Repository } from "../../platform/git/repository.ts";
import { LEDGER_FOLDER, listJsonNames } from "../../project/paths/ledger.ts";
import { isFinished, type Ledger } from "./format.ts";
import { readStateFile, STATE_VERSION } from "./state-file.ts";

const recordSchema = v.object({
  /** The branch that the ticket is worked on, unless that is the default branch. */
  branch: v.optional(v.string()),
  /** Hashes of the tasks as they were when work began and after each amendment. */
  gates: v.optional(v.array(v.string()), []),
  /** HEAD when work began, unless the branch is the ticket's own, where every commit is the ticket's. */
  start: v.optional(v.string()),
  /** The `finished_at` that `ledger finish` last wrote. */
  finishedAt: v.optional(v.string()),
});

/** What this clone knows of a ticket. It lies outside the working tree, so a changed ledger does not change it. */
export type TicketRecord = v.InferOutput<typeof recordSchema>;

const getRecordFile = (repository: Repository, ticket: string) =>
  getSharedStatePath(repository, "tickets", `${ticket}.json`);

export function readTicketRecord(repository: Repository, ticket: string): TicketRecord {
  return readStateFile(getRecordFile(repository, ticket), recordSchema) ?? { gates: [] };
}

/** Call it under `withWorkflowLock`. */
export function updateTicketRecord(
  repository: Repository,
  ticket: string,
  change: Partial<TicketRecord>,
): void {
  const record = { version: STATE_VERSION, ...readTicketRecord(repository, ticket), ...change };
  writeJson(getRecordFile(repository, ticket), record);
}

/** Whether a task of this ticket was ever picked up or verified in this clone. */
export function hasWorkBegun(repository: Repository, ticket: string): boolean {
  return readTicketRecord(repository, ticket).gates.length > 0;
}

/** Whether `ledger finish` has closed it. Where the work was done in another clone, the ledger's word is all there is. */
export function hasRunFinish(repository: Repository, ledger: Ledger): boolean {
  const { gates, finishedAt = "" } = readTicketRecord(repository, ledger.ticket);
  return isFinished(ledger) && (gates.length === 0 || finishedAt === ledger.finished_at);
}

/** Whether a branch is named after a ticket, as `feat/shop-12-cart` is after SHOP-12. */
export function isNamedAfter(branch: string, ticket: string): boolean {
  const [name, wanted] = [`/${branch.normalize("NFC").toLowerCase()}/`, ticket.toLowerCase()];
  // A plain word such as "cart" turns up in unrelated names, so it must be a whole part of the name.
  const endings = /\d$/.test(ticket) ? ["/", "-", "_"] : ["/"];
  return endings.some((ending) => name.includes(`/${wanted}${ending}`));
}

/** The ticket that a branch (`SHOP-12`, `origin/SHOP-12`, `refs/heads/SHOP-12`) belongs to. Starts no process. */
export function findTicketOfBranch(repository: Repository, branch: string): string | undefined {
  const recorded = listJsonNames(getSharedStatePath(repository, "tickets"));
  const isRecordedFor = (ticket: string) => {
    const own = readTicketRecord(repository, ticket).branch;
    return own !== undefined && `/${branch}`.endsWith(`/${own}`);
  };
  return (
    recorded.find(isRecordedFor) ??
    [...recorded, ...listJsonNames(path.join(repository.root, LEDGER_FOLDER))]
      .sort((a, b) => b.length - a.length)
      .find((ticket) => isNamedAfter(branch, ticket))
  );
}
