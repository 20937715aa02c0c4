import { getCommitTree } from "../../../platform/git/tree.ts";
import { getNow } from "../../../project/scope.ts";
import { findFilesWithText } from "../../../project/search.ts";
import type { FileHistory } from "../../history/file-history.ts";
import type { HistoryFinding } from "../../history/finding.ts";
import { getCurrentFiles, getTreeFiles, joinPath } from "../files.ts";
import { CLOCK_SKEW_MS, REPAIR } from "../finding.ts";
import type { Folder } from "./folder.ts";
import { APPLIED_LATE, type Layout } from "./layout.ts";
import { listMigrations, type Migration } from "./listing.ts";

const HOUR_MS = 3_600_000;

export const UNMERGED_MESSAGES = {
  versionRepeated:
    "The {{tool}} migration `{{name}}` has the same identity as `{{other}}`. {{effect}} Give this one a version of its own, after all the others {{create}}.",
  versionBehind: `The {{tool}} migration \`{{name}}\` sorts before \`{{other}}\`, which is on {{ref}}. {{effect}} Give it a version that sorts last {{create}}. ${REPAIR}`,
  versionInFuture:
    "The {{tool}} migration `{{name}}` is stamped in the future ({{date}}), so every migration made before then will sort before it. Stamp it with the time in UTC {{create}}.",
  nameSkipped:
    "{{tool}} skips `{{name}}`, because its name does not start with a version, so no database gets it. Make it a migration {{create}}.",
};

export type Problem = Pick<HistoryFinding<keyof typeof UNMERGED_MESSAGES>, "messageId" | "data" | "isAdvice">;

/** A migration that the base lacks must have an identity of its own, sort last, and not lie in the future. */
export function findProblem(
  layout: Layout,
  history: FileHistory,
  folder: Folder,
  migration: Migration,
): Problem | undefined {
  const { base, repository } = history;
  const tips = [...base.targets, { ref: base.label, tip: base.commit }].map(({ ref, tip }) => {
    const files = getTreeFiles(getCommitTree(repository.root, tip));
    const moved = listMigrations(layout, files, folder.path);
    return { ref, merged: moved.length > 0 ? moved : listMigrations(layout, files, folder.basePath) };
  });
  // It was merged after this branch forked, as by a cherry-pick.
  if (tips.some(({ merged }) => merged.some(({ file }) => file === migration.file))) return undefined;

  const others = listMigrations(layout, getCurrentFiles(history), folder.path);
  const twin = [...others, ...tips.flatMap(({ merged }) => merged)].find(
    ({ id, file }) => id === migration.id && file !== migration.file && !wasReplaced(folder, file),
  );
  if (twin)
    return { messageId: "versionRepeated", data: { other: twin.name, effect: layout.effects.repeated } };

  const { version } = migration;
  const { compare = (a, b) => Number(a > b) - Number(a < b) } = layout;
  const [later] = tips.flatMap(({ ref, merged }) =>
    merged
      .filter(
        (other) =>
          version !== undefined && other.version !== undefined && compare(other.version, version) > 0,
      )
      .map(({ name }) => ({ other: name, ref }))
      .slice(-1),
  );
  if (later) {
    const isAdvice = appliesLate(layout, history);
    const effect = isAdvice ? APPLIED_LATE : layout.effects.late;
    return { messageId: "versionBehind", data: { ...later, effect }, isAdvice };
  }

  // Behind a merged stamp that is still in the future, there is no other way to sort last.
  if (!isInFuture(migration) || tips.some(({ merged }) => merged.some(isInFuture))) return undefined;
  const { time = 0 } = migration;
  // A stamp that is typed by hand is often rounded up to the next full hour, and that soon passes.
  const isAdvice = time % HOUR_MS === 0 && time < getNow() + HOUR_MS;
  return { messageId: "versionInFuture", data: { date: new Date(time).toISOString() }, isAdvice };
}

/** Its loss is reported already, or it goes on under another name. */
function wasReplaced({ merged, path, continued }: Folder, file: string): boolean {
  return merged.some((each) => each.file === file) && !continued.has(joinPath(path, file));
}

function isInFuture({ time = 0 }: Migration): boolean {
  return time > getNow() + CLOCK_SKEW_MS;
}

function appliesLate({ appliesLate: setting }: Layout, { repository, scope }: FileHistory): boolean {
  if (!(setting instanceof RegExp)) return setting === true;
  return findFilesWithText(repository.root, scope.subject, setting, [":!*.md", ":!*.mdx"]).length > 0;
}
