import path from "node:path";
import { getPrdPath } from "../../../project/paths/ledger.ts";
import { isFinished } from "../../ledger/format.ts";
import { listTickets, readLedger } from "../../ledger/read.ts";
import type { Database } from "../database.ts";
import { importFile, isOwnFile, toSource } from "../import-file.ts";
import { parseMarkdownFile, readDocument, type MarkdownFile } from "../markdown-file.ts";
import { deriveId } from "../row.ts";
import { getRow } from "../rows.ts";

/** Files the PRD of each ticket that was finished in another clone. Git carries both the ledger and the PRD. */
export function fileFinishedPrds(database: Database, root: string): void {
  for (const ticket of listTickets(root)) {
    const prd = readUnfiledPrd(database, root, ticket);
    if (prd)
      importFile(database, root, prd.source, prd.file, { type: "prd", tickets: [ticket], isAutomatic: true });
  }
}

function readUnfiledPrd(
  database: Database,
  root: string,
  ticket: string,
): { source: string; file: MarkdownFile } | undefined {
  try {
    const ledger = readLedger(root, ticket);
    if (!ledger || !isFinished(ledger)) return undefined;
    const file = path.join(root, ledger.prd ?? getPrdPath(ticket));
    const source = toSource(root, file);
    if (getRow(database, deriveId(source))?.imported?.tickets || !isOwnFile(root, file)) return undefined;
    return { source, file: parseMarkdownFile(readDocument(file)) };
  } catch {
    // A PRD may be deleted once it is done, and a damaged ledger is for the ledger's commands to name.
    return undefined;
  }
}
