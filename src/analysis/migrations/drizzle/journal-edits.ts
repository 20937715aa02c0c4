import type { FileHistory } from "../../history/file-history.ts";
import { groupBy } from "../../../platform/group-by.ts";
import { findEntryEdits, pairEntries, type EntryProblem } from "./entry-edits.ts";
import { decodeSource } from "../../../platform/files/read.ts";
import { exists, getTreeFiles, joinPath, restoreBom } from "../files.ts";
import { digest, RULE } from "../finding.ts";
import type { MigrationFinding } from "./messages.ts";
import type { MigrationFolder } from "./folders.ts";
import { createJournalLocator, parseJournal, serializeEntry, type JournalEntry } from "./journal.ts";
import { findTimingProblems } from "./new-entries.ts";
import { getOutFolder, JOURNAL } from "./paths.ts";
import { findMissingMigrations } from "./sql-edits.ts";

/** `folder` is `undefined` for a journal that the base does not have. */
export function findJournalEdits(
  history: FileHistory,
  folder: MigrationFolder | undefined,
  text: string,
): MigrationFinding[] {
  const basePath = folder ? joinPath(folder.basePath, JOURNAL) : history.path;
  const entries = parseJournal(text);
  if (!Array.isArray(entries)) return findUnreadable(history, basePath, text, entries.problem);

  const baseEntries = folder?.entries ?? [];
  const pairs = pairEntries(baseEntries, entries);
  const problems = [
    ...findEntryEdits(baseEntries, entries, pairs),
    ...findTimingProblems(history, basePath, entries, pairs),
    ...findEntriesWithoutSql(
      history,
      entries.filter((entry) => pairs.get(entry)?.tag !== entry.tag),
    ),
  ];

  const locate = createJournalLocator(text);
  const byTag = new Map(entries.map((entry) => [entry.tag, entry]));
  const missing = folder ? findMissingMigrations(history, folder) : [];
  // Filed under the SQL file, so that approving its deletion covers this too.
  const lostSql = missing.flatMap(({ migration, finding }) => {
    const entry = byTag.get(migration.name);
    return entry ? { ...finding, range: locate(entry, "tag") } : [];
  });
  const goneWithEntry = groupBy(
    missing.filter(({ migration }) => !byTag.has(migration.name)),
    ({ migration }) => migration.name,
  );
  const edits = problems.map((problem) => ({
    ...toFinding(basePath, problem, locate(problem.after, problem.field)),
    entails: goneWithEntry.get(problem.before?.tag ?? "")?.map(({ finding }) => finding),
  }));
  return [...findNewBom(history, basePath, text), ...edits, ...lostSql];
}

/** Nothing for a journal that `up` replaced, that moved with its folder, or that had no entries. */
export function findJournalDeletion(history: FileHistory, folder: MigrationFolder): MigrationFinding[] {
  const file = joinPath(folder.path, JOURNAL);
  if (!folder.entries?.length || folder.isUpgraded || exists(history, file)) return [];
  return [
    {
      rule: RULE,
      path: joinPath(folder.basePath, JOURNAL),
      subject: { before: digest(folder.entries.map(serializeEntry).join("\n")), after: null },
      messageId: "journalDeleted",
      data: { file },
      range: [0, 0],
    },
  ];
}

function findEntriesWithoutSql(history: FileHistory, entries: JournalEntry[]): EntryProblem[] {
  return entries.flatMap((after) => {
    const file = joinPath(getOutFolder(history.path), `${after.tag}.sql`);
    return exists(history, file) ? [] : { messageId: "sqlMissing", after, field: "tag", data: { file } };
  });
}

/** Drizzle hands the file to `JSON.parse` as it is. */
function findNewBom(history: FileHistory, path: string, text: string): MigrationFinding[] {
  const hasBom = (journal = "") => journal.startsWith("\uFEFF");
  if (!hasBom(restoreBom(history, text)) || hasBom(getTreeFiles(history.baseTree).read(path))) return [];
  return [
    {
      rule: RULE,
      path,
      subject: { problem: "journalBom" },
      messageId: "journalBom",
      data: {},
      range: [0, 1],
    },
  ];
}

function findUnreadable(
  history: FileHistory,
  path: string,
  text: string,
  problem: string,
): MigrationFinding[] {
  const bytes = history.baseTree.read(path);
  const subject = { before: bytes ? digest(decodeSource(bytes)) : null, after: digest(text) };
  if (subject.before === subject.after) return [];
  const start = Math.max(text.search(/^<{7} /m), 0);
  const range: MigrationFinding["range"] = [start, start + text.slice(start).search(/$/m)];
  return [{ rule: RULE, path, subject, messageId: "journalUnreadable", data: { problem }, range }];
}

function toFinding(
  path: string,
  { messageId, before, after, data }: EntryProblem,
  range: MigrationFinding["range"],
): MigrationFinding {
  const name = (before ?? after)?.tag ?? "";
  const subject = {
    migration: name,
    problem: messageId,
    before: before ? serializeEntry(before) : null,
    after: after ? serializeEntry(after) : null,
  };
  return { rule: RULE, path, subject, messageId, data: { name, ...data }, range };
}
