import { createMemo } from "../../../platform/memo.ts";
import type { FileHistory } from "../../history/file-history.ts";
import type { HistoryFinding } from "../../history/finding.ts";
import { getCurrentFiles, getTreeFiles, restoreBom } from "../files.ts";
import { digest, findChangedLines, normalizeSql, REPAIR, RULE } from "../finding.ts";
import type { Folder } from "./folder.ts";
import type { Layout } from "./layout.ts";
import { listMigrations, type Migration } from "./listing.ts";

export const MERGED_MESSAGES = {
  migrationEdited: `The {{tool}} migration \`{{name}}\` differs from the base. {{effect}} Restore the file, and put the change in a new migration {{create}}. ${REPAIR}`,
  migrationDeleted: `The {{tool}} migration \`{{name}}\` was deleted. {{effect}} Restore {{file}}, and undo its effect in a new migration {{create}}. ${REPAIR}`,
  migrationRenamed: `The {{tool}} migration \`{{name}}\` was renamed to \`{{renamed}}\`. {{effect}} Give it its name back. ${REPAIR}`,
};

type Finding = HistoryFinding<keyof typeof MERGED_MESSAGES>;

interface Loss {
  /** The path of a new file that has its text. */
  renamed: string | undefined;
  finding: Finding;
}

const lossesByFolder = createMemo<Loss[]>();

/** `now` is what the judged file is taken for today. */
export function findEdit(
  layout: Layout,
  history: FileHistory,
  [merged, now]: [Migration, Migration | undefined],
  text: string,
): Finding[] {
  const [before, after] = [readMerged(history, merged), restoreBom(history, text)];
  if (before === after || isSame(layout, merged, before, after)) return [];
  const range = findChangedLines(before.replace(/^\uFEFF/, ""), text);
  const finding = { ...toSubject(merged, before, after), range };
  return now && now.id !== merged.id
    ? [{ ...finding, messageId: "migrationRenamed", data: describeRename(layout, merged.id, now.id) }]
    : [
        {
          ...finding,
          messageId: "migrationEdited",
          data: { name: merged.name, effect: layout.effects.edited },
        },
      ];
}

/** Each merged migration that is gone. */
export function findLosses(layout: Layout, history: FileHistory, folder: Folder): Loss[] {
  return lossesByFolder(folder, "", () => describeLosses(layout, history, folder));
}

function describeLosses(layout: Layout, history: FileHistory, folder: Folder): Loss[] {
  const current = getCurrentFiles(history);
  return folder.missing.map((merged) => {
    const before = readMerged(history, merged);
    const renamed = listMigrations(layout, current, folder.path).find(
      ({ path }) => !folder.continued.has(path) && isSame(layout, merged, before, current.read(path) ?? ""),
    );
    const what: Pick<Finding, "messageId" | "data"> = renamed
      ? { messageId: "migrationRenamed", data: describeRename(layout, merged.name, renamed.name) }
      : {
          messageId: "migrationDeleted",
          data: { name: merged.name, file: merged.path, effect: layout.effects.deleted },
        };
    return {
      renamed: renamed?.path,
      finding: { ...toSubject(merged, before, undefined), ...what, range: [0, 0] },
    };
  });
}

function describeRename({ effects }: Layout, name: string, renamed: string) {
  return { name, renamed, effect: effects.renamed };
}

function isSame(layout: Layout, { file }: Migration, a: string, b: string): boolean {
  const { normalize = withoutGaps } = layout;
  return normalize(a, file) === normalize(b, file);
}

/** Without a checksum, no database notices the blank lines between two statements. Within quotes, they are data. */
function withoutGaps(sql: string): string {
  return normalizeSql(sql.replace(/^\uFEFF/, "")).replace(
    /--.*|\/\*[^]*?\*\/|'[^']*'|"[^"]*"|(\$\w*\$)[^]*?\1|(\n\s*\n)/g,
    (piece, _tag, gap: string | undefined) => (gap === undefined ? piece : "\n"),
  );
}

function readMerged({ baseTree }: FileHistory, { path }: Migration): string {
  return getTreeFiles(baseTree).read(path) ?? "";
}

function toSubject({ name, path }: Migration, before: string, after: string | undefined) {
  const toDigest = (text: string) => digest(text.replace(/^\uFEFF/, ""));
  const subject = {
    migration: name,
    before: toDigest(before),
    after: after === undefined ? null : toDigest(after),
  };
  return { rule: RULE, path, subject };
}
