import type { FileHistory } from "../../history/file-history.ts";
import type { HistoryFinding } from "../../history/finding.ts";
import { getCurrentFiles } from "../files.ts";
import { getFirstLineRange, RULE } from "../finding.ts";
import type { MigrationTool } from "../tool.ts";
import { getFolder } from "./folder.ts";
import type { Layout } from "./layout.ts";
import { fitsLayout, readMigration, splitPath } from "./listing.ts";
import { findEdit, findLosses, MERGED_MESSAGES } from "./merged.ts";
import { findProblem, UNMERGED_MESSAGES, type Problem } from "./unmerged.ts";

/** What the base holds is frozen, identities are unique, and a new migration sorts last and not in the future. */
export function defineVersionedTool(layout: Layout): MigrationTool {
  const { name, create, generated, appliesLate } = layout;
  return {
    name,
    mayOwn: (file) => fitsLayout(layout, file),
    detect: (history, text) =>
      detect(layout, history, text).map((each) => ({ ...each, data: { ...each.data, tool: name, create } })),
    messages: { ...MERGED_MESSAGES, ...UNMERGED_MESSAGES },
    lateSetting: appliesLate === true ? undefined : appliesLate,
    generated,
  };
}

function detect(layout: Layout, history: FileHistory, text: string | undefined): HistoryFinding[] {
  const { path } = history;
  const folder = getFolder(layout, history);
  const losses = findLosses(layout, history, folder);
  if (text === undefined) return losses.flatMap(({ finding }) => (finding.path === path ? finding : []));

  const { file } = splitPath(layout, path);
  const migration = readMigration(layout, getCurrentFiles(history), path, text);
  const merged = folder.continued.get(path);
  if (merged) {
    // ESLint never visits a deleted file, so the folder's first migration speaks for it.
    const isFirst = folder.continued.keys().next().value === path;
    const deleted = losses.flatMap(({ finding, renamed }) => (isFirst && !renamed ? finding : []));
    return [...findEdit(layout, history, [merged, migration], text), ...deleted];
  }

  const renames = losses.flatMap(({ finding, renamed }) => (renamed === path ? finding : []));
  if (renames.length > 0) return renames;
  const isSkipped = layout.skips?.(file) && folder.merged.length > 0 && !history.baseTree.find(path);
  const skipped: Problem | undefined = isSkipped ? { messageId: "nameSkipped", data: {} } : undefined;
  const problem = migration ? findProblem(layout, history, folder, migration) : skipped;
  if (!problem) return [];
  const name = migration?.name ?? file;
  const subject = { migration: name, problem: problem.messageId };
  return [
    {
      ...problem,
      rule: RULE,
      path,
      subject,
      data: { ...problem.data, name },
      range: getFirstLineRange(text),
    },
  ];
}
