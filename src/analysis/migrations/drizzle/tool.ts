// https://orm.drizzle.team/docs/migrations
import path from "node:path";
import { getStats } from "../../../platform/files/read.ts";
import { quoteArgument } from "../../../platform/process/quote.ts";
import type { MigrationTool } from "../tool.ts";
import { detectMigrationEdits } from "./detect.ts";
import { MIGRATION_MESSAGES } from "./messages.ts";
import { isJournal, JOURNAL } from "./paths.ts";

const GENERATED = /(?:^|[\\/])(?:meta[\\/](?:_journal|[^\\/]*_snapshot)|\d{14}_[^\\/]*[\\/]snapshot)\.json$/i;

export const drizzle: MigrationTool = {
  name: "Drizzle",
  // Its `out` folder can have any name, so any SQL file may be a migration.
  mayOwn: (file) => file.endsWith(".sql") || isJournal(file),
  detect: detectMigrationEdits,
  messages: MIGRATION_MESSAGES,
  generated: {
    marker: JOURNAL,
    includes: isGeneratedByDrizzle,
    isTypicalName: (name) => name === "meta" || /^\d{14}_/.test(name),
    describeWrite: (file, upstream) =>
      `${file} is written by drizzle-kit. A hand-made entry can make databases skip a migration without any error. Change the schema and run \`drizzle-kit generate\` (\`--custom\` for SQL of your own). ${describeRecipe(file, upstream)}`,
    describeLoss: (file, upstream) =>
      `${file} is merged already, and drizzle-kit builds every later migration on it. Keep it, and undo its effect with a new migration (\`drizzle-kit generate\`). ${describeRecipe(file, upstream)}`,
  },
};

/** The journal or a snapshot, in either layout. */
export function isGeneratedByDrizzle(file: string): boolean {
  if (!GENERATED.test(file)) return false;
  // `meta/user_snapshot.json` may be anyone's. It is Drizzle's with a number for a name, or beside a journal.
  const isNamedByDrizzle = /^(?:_journal|snapshot|\d+_snapshot)\.json$/i.test(path.basename(file));
  return isNamedByDrizzle || getStats(path.join(file, "../..", JOURNAL)) !== undefined;
}

/** What to do when two branches have both generated a migration. The commands are for the repository's root. */
function describeRecipe(file: string, upstream: string): string {
  const source = quoteArgument(upstream);
  const intro = `If this branch and ${source} have both generated a migration, rebase on ${source}, and from the repository's root`;
  if (path.posix.basename(file) === "snapshot.json") {
    return `${intro} delete the folder of your own unmerged migration (\`git rm -rf <folder>\`), then run \`drizzle-kit generate\` again.`;
  }
  const meta = quoteArgument(path.posix.dirname(file));
  return `${intro} take its journal and snapshots with \`git restore --source=${source} --staged --worktree -- ${meta}\`, and delete your own unmerged migration with \`git rm -f <its .sql file>\` (keep a copy of any SQL that you wrote by hand). Then run \`drizzle-kit generate\` again, \`git add\` the result, and go on with \`git rebase --continue\`.`;
}
