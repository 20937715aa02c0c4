import type { Guard } from "../guard.ts";

/** What agents write all day, and no migration tool generates. */
const HAND_WRITTEN = /\.(?:[cm]?[jt]sx?|css|mdx?|log|txt)$/;

/** Leaves journals, snapshots and checksums to their migration tool, and to git putting back what it wrote. */
export const generatedMigrationGuard: Guard = {
  id: "generated-migration",
  async judge(action, context) {
    if ((action.kind !== "write" && action.kind !== "delete") || HAND_WRITTEN.test(action.path))
      return undefined;
    const { judgeChange } = await import("./generated-migration/judge.ts");
    return judgeChange(action, context);
  },
};
