import path from "node:path";
import { readText } from "../../platform/files/read.ts";
import { parseStored } from "../../platform/files/validated-json.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { LEDGER_VERSION, ledgerSchema, type Ledger } from "./format.ts";
import { getLedgerPath, LEDGER_FOLDER, listJsonNames } from "../../project/paths/ledger.ts";

/** The tickets that have a ledger in this worktree. */
export function listTickets(root: string): string[] {
  return listJsonNames(path.join(root, LEDGER_FOLDER));
}

/** A ticket's ledger as it stands, or `undefined` when it has none. Throws when the file is damaged. */
export function readLedger(root: string, ticket: string): Ledger | undefined {
  const name = getLedgerPath(ticket);
  const text = readText(path.join(root, name));
  if (text === undefined) return undefined;
  const ledger = parseStored(name, text, ledgerSchema, LEDGER_VERSION);
  if (ledger.ticket.normalize("NFC") === ticket) return { ...ledger, ticket };
  throw new GuardlintError(
    `${name} is not valid: "ticket" is "${ledger.ticket}", which is not the file's name.`,
  );
}
