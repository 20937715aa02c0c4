import path from "node:path";
import { resolveLinks, toRelative } from "../../platform/files/paths.ts";
import { getStats, readSource } from "../../platform/files/read.ts";
import { findRepository, type Repository } from "../../platform/git/repository.ts";
import { isLedgerFile, LEDGER_FOLDER, listJsonNames, OUTCOMES_FILE } from "../../project/paths/ledger.ts";
import { isRestoration, type Target } from "../targets.ts";
import type { Guard, GuardContext, Verdict } from "../guard.ts";

/** Tells our ledgers from whatever else a project may keep in a folder of that name. */
const LEDGER_MARK = '"verification_actions"';

const HOW_IT_CHANGES =
  "is written by `guardlint ledger` alone. `guardlint ledger verify` marks a task done. To change the tasks, edit the PRD and run `guardlint ledger new`; once work has begun, ask a person to run `guardlint ledger amend`.";
const HOW_TO_RESOLVE =
  "Take one side of the conflict with `git checkout --ours` or `--theirs`, then verify the tasks that it leaves open.";

/** No agent writes a ledger or the outcomes. */
export const ledgerOwnedGuard: Guard = {
  id: "ledger-owned",
  on: { "before-tool": judgeWrites },
  judge(action) {
    // A name that cannot be known beforehand, as in `rm docs/ledger/"$NAME"`.
    if (action.kind !== "change-within" || path.basename(action.folder) !== path.basename(LEDGER_FOLDER))
      return undefined;
    const folder = resolveLinks(action.folder);
    const root = findRepository(folder)?.root;
    if (root === undefined || toRelative(root, folder) !== LEDGER_FOLDER || !hasLedger(root))
      return undefined;
    return { outcome: "blocked", path: folder, message: `${LEDGER_FOLDER} ${HOW_IT_CHANGES}` };
  },
};

async function judgeWrites(context: GuardContext): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const { repository, targets } of context.targets) {
    for (const target of targets.filter(reachesLedgers)) {
      if (!concernsOurLedger(repository, target)) continue;
      const conflicts = (await import("./support/exemptions.ts")).listConflicts(repository);
      const isConflicted = [...conflicts].some((file) => `${file}/`.startsWith(`${target.file}/`));
      if (isRestoration(target) && (isConflicted || (await isDamaged(repository, target)))) continue;
      const subject = isLedgerFile(target.file) ? target.file : LEDGER_FOLDER;
      const message = `${subject} ${HOW_IT_CHANGES}${isConflicted ? ` ${HOW_TO_RESOLVE}` : ""}`;
      verdicts.push({ outcome: "blocked", path: target.absolute, message });
      break;
    }
  }
  return verdicts;
}

function reachesLedgers(target: Target): boolean {
  const { action, file } = target;
  if (isLedgerFile(file) || (file === LEDGER_FOLDER && isRestoration(target))) return true;
  if (!action.recursive || !`${LEDGER_FOLDER}/`.startsWith(`${file}/`)) return false;
  // Copying into `docs`, or formatting it, is everyday work. It counts when it brings a ledger folder along.
  const source = action.kind === "write" ? (action.copiedFrom ?? action.movedFrom) : target.absolute;
  return source !== undefined && getStats(path.join(source, LEDGER_FOLDER.slice(file.length))) !== undefined;
}

function concernsOurLedger({ root }: Repository, { action }: Target): boolean {
  return (action.kind === "write" && action.text?.includes(LEDGER_MARK) === true) || hasLedger(root);
}

function hasLedger(root: string): boolean {
  const folder = path.join(root, LEDGER_FOLDER);
  const isLedger = (name: string) => readSource(path.join(folder, `${name}.json`))?.includes(LEDGER_MARK);
  return getStats(path.join(root, OUTCOMES_FILE)) !== undefined || listJsonNames(folder).some(isLedger);
}

async function isDamaged({ root }: Repository, { file }: Target): Promise<boolean> {
  if (!getStats(path.join(root, file))) return true;
  const { readLedger } = await import("../../workflow/ledger/read.ts");
  try {
    readLedger(root, path.posix.basename(file, ".json"));
    return false;
  } catch {
    return true;
  }
}
