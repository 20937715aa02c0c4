import path from "node:path";
import type { WriteAction } from "../../agents/actions.ts";
import { isGeneratedByDrizzle, JOURNAL } from "../../analysis/migrations/drizzle/paths.ts";
import { resolveLinks } from "../../platform/files/paths.ts";
import { getStats, listFolder } from "../../platform/files/read.ts";
import type { Guard } from "../guard.ts";

/** Leaves Drizzle's journal and snapshots to drizzle-kit, and to git putting back what drizzle-kit wrote. */
export const generatedMigrationGuard: Guard = {
  id: "generated-migration",
  async judge(received, context) {
    if (received.kind !== "write" && received.kind !== "delete") return undefined;
    const action = received.kind === "write" && received.recursive ? narrowToJournal(received) : received;
    const isFolderDeletion = action.kind === "delete" && action.recursive && mayHoldMigrations(action.path);
    if (!isFolderDeletion && !isGeneratedByDrizzle(resolveLinks(action.path))) return undefined;
    const { judgeGeneratedFile } = await import("./generated-migration/judge.ts");
    return judgeGeneratedFile(action, context);
  },
};

/** A folder that is copied or moved over one with a journal writes that journal. */
function narrowToJournal(action: WriteAction): WriteAction {
  const source = action.copiedFrom ?? action.movedFrom;
  const isInBoth = (name: string) =>
    [source, action.path].every((folder) => folder && getStats(path.join(folder, name)));
  const name = [JOURNAL, path.basename(JOURNAL)].find(isInBoth);
  return name === undefined ? action : { ...action, path: path.join(action.path, name) };
}

/** An `out` folder, its `meta`, or one migration's folder. Deleting a whole app is no edit of its migrations. */
function mayHoldMigrations(folder: string): boolean {
  return [path.basename(folder), ...listFolder(folder)].some(
    (name) => name === "meta" || /^\d{14}_/.test(name),
  );
}
