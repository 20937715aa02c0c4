import path from "node:path";
import { createMemo } from "../../../platform/memo.ts";
import type { FileHistory } from "../../history/file-history.ts";
import { getCurrentFiles, joinPath, listUpwards, type Files } from "../files.ts";
import { getFirstLineRange, isSideScript, RULE } from "../finding.ts";
import type { MigrationFolder } from "./folders.ts";
import { parseJournal } from "./journal.ts";
import type { MigrationFinding } from "./messages.ts";
import { JOURNAL } from "./paths.ts";

const tagsByFolder = createMemo<Set<string> | undefined>();

/** New SQL among the migrations that Drizzle will never run. */
export function findUnlistedSql(
  history: FileHistory,
  folders: MigrationFolder[],
  text: string,
): MigrationFinding[] {
  const files = getCurrentFiles(history);
  const name = path.posix.basename(history.path);
  const folder = history.path.slice(0, -name.length).replace(/\/$/, "");
  const known = folders.find((each) => each.path === folder);
  const tags = tagsByFolder(files, folder, () => readTags(files, folder, known));
  if (!tags || tags.has(name.replace(/\.sql$/, "").normalize())) return [];
  const isOld = history.baseTree.find(joinPath(known?.basePath ?? folder, name)) !== undefined;
  if (isOld || isSideScript(name) || isRunByAnotherTool(files, folder)) return [];
  const subject = { migration: name, problem: "sqlUnlisted" };
  const range = getFirstLineRange(text);
  return [{ rule: RULE, path: history.path, subject, messageId: "sqlUnlisted", data: { name }, range }];
}

/** `undefined` for a folder that is not Drizzle's, or whose journal is reported as unreadable. */
function readTags(files: Files, folder: string, known: MigrationFolder | undefined): Set<string> | undefined {
  const journal = files.read(joinPath(folder, JOURNAL));
  // In the 1.0 layout, only SQL in a folder of its own runs.
  if (journal === undefined) return known && (!known.entries || known.isUpgraded) ? new Set() : undefined;
  const entries = parseJournal(journal);
  return Array.isArray(entries) ? new Set(entries.map(({ tag }) => tag.normalize())) : undefined;
}

/** Supabase and Cloudflare's Wrangler run every SQL file in their folder, and need no journal. */
function isRunByAnotherTool(files: Files, folder: string): boolean {
  if (/(?:^|\/)supabase\/migrations$/.test(folder)) return true;
  return listUpwards(folder).some((parent) => {
    const config = ["toml", "json", "jsonc"]
      .map((kind) => files.read(joinPath(parent, `wrangler.${kind}`)))
      .join();
    if (!config.includes("d1_databases")) return false;
    const named = Array.from(
      config.matchAll(/migrations_dir["']?\s*[=:]\s*["']([^"']*)/g),
      ([, name = ""]) => name,
    );
    return [...named, "migrations"].some((name) => path.posix.join(parent, name, ".") === folder);
  });
}
