import path from "node:path";
import { listFolder } from "../../platform/files/read.ts";
import { GuardlintError } from "../../platform/errors.ts";

/** The workflow's places, from the repository's root. */
export const LEDGER_FOLDER = "docs/ledger";
export const HANDOFF_FOLDER = "docs/handoff";
export const OUTCOMES_FILE = `${LEDGER_FOLDER}/outcomes.jsonl`;
export const ATTRIBUTES_FILE = `${LEDGER_FOLDER}/.gitattributes`;

export const getLedgerPath = (ticket: string): string => `${LEDGER_FOLDER}/${ticket}.json`;
export const getPrdPath = (ticket: string): string => `docs/prd/${ticket}.md`;
export const getSpecPath = (ticket: string): string => `docs/spec/${ticket}.md`;
export const getHandoffPath = (ticket: string): string => `${HANDOFF_FOLDER}/${ticket}.md`;
export const getNotePath = (name: string): string => `docs/notes/${name}.md`;

/** A ticket's name becomes part of paths, branch names and commands that we print. */
export function isTicketName(name: string): boolean {
  return /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u.test(name) && !name.includes("..");
}

/** The ticket that a user names, by itself or by the path of its PRD, spec or ledger. */
export function toTicket(nameOrPath: string): string {
  const isFile = /\.(?:md|markdown|json)$/i.test(nameOrPath);
  const ticket = (isFile ? path.parse(nameOrPath).name : nameOrPath).normalize("NFC");
  if (isTicketName(ticket)) return ticket;
  throw new GuardlintError(
    `"${ticket}" cannot name a ticket. Use letters, digits, ".", "_" and "-", as in SHOP-12.`,
  );
}

/** The names of the JSON files in a folder, without their extension. */
export function listJsonNames(folder: string): string[] {
  return listFolder(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => name.slice(0, -".json".length).normalize("NFC"))
    .sort();
}

/** Whether a file is a ledger, the outcomes, or the attributes that let outcomes merge. */
export function isLedgerFile(file: string): boolean {
  const isJson = path.posix.dirname(file) === LEDGER_FOLDER && file.endsWith(".json");
  return isJson || file === OUTCOMES_FILE || file === ATTRIBUTES_FILE;
}
