import path from "node:path";
import { isGeneratedByDrizzle } from "../drizzle/paths.ts";
import { resolveLinks } from "../files/paths.ts";
import { listFolder } from "../files/read.ts";
import type { Guard } from "./guard.ts";

/** Leaves Drizzle's journal and snapshots to drizzle-kit, and to git putting back what drizzle-kit wrote. */
export const generatedMigrationGuard: Guard = {
  id: "generated-migration",
  async judge(action, context) {
    if (action.kind !== "write" && action.kind !== "delete") return undefined;
    const isFolderDeletion = action.kind === "delete" && action.recursive && mayHoldMigrations(action.path);
    if (!isFolderDeletion && !isGeneratedByDrizzle(resolveLinks(action.path))) return undefined;
    const { judgeGeneratedFile } = await import("./generated-migration/judge.ts");
    return judgeGeneratedFile(action, context);
  },
};

/** An `out` folder, its `meta`, or one migration's folder. Deleting a whole app is no edit of its migrations. */
function mayHoldMigrations(folder: string): boolean {
  return [path.basename(folder), ...listFolder(folder)].some(
    (name) => name === "meta" || /^\d{14}_/.test(name),
  );
}
