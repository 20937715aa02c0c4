import path from "node:path";
import { loadConfigOrDefaults } from "../../project/config/load.ts";
import { getStats } from "../../platform/files/read.ts";
import { writeFile } from "../../platform/files/write.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { getLedgerTables } from "../ledger/stats-tables.ts";
import { getLedgerStats } from "../ledger/stats.ts";
import { GuardlintError } from "../../platform/errors.ts";
import type { Summary } from "../../project/events/summary.ts";
import type { Table } from "../../project/events/tables.ts";
import { renderPage } from "./page.ts";

export function writePage(file: string, repository: Repository, summary: Summary): void {
  // The write replaces what is there, which must not happen to a device such as /dev/null.
  if (getStats(file)?.isFile() === false)
    throw new GuardlintError(`--html needs a file, and ${file} is not one.`);
  writeFile(file, renderPage(path.basename(repository.mainRoot), summary, listLedgerTables(repository)));
}

function listLedgerTables(repository: Repository): Table[] {
  const { config, problem } = loadConfigOrDefaults(repository.root);
  const stats = getLedgerStats({ repository, config });
  const rows = stats.problems.map((reason) => [reason]);
  // The default seams stand in for a broken config's, which may be why a risk looks lowered.
  if (rows.length > 0 && problem !== undefined) rows.push([problem]);
  return [
    ...(stats.tickets.length > 0 ? getLedgerTables(stats) : []),
    ...(rows.length > 0 ? [{ title: "Ledgers left out", header: ["Reason"], rows }] : []),
  ];
}
