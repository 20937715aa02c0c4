import path from "node:path";
import type { DeleteAction, WriteAction } from "../../../agents/actions.ts";
import { resolveLinks } from "../../../platform/files/paths.ts";
import { getStats, readSource } from "../../../platform/files/read.ts";
import { mayBeReviewed } from "../../../lint/candidates.ts";
import { MAX_LINTED_BYTES } from "../../../project/limits.ts";
import type { FileChange } from "../../../lint/lint-changes.ts";
import { getSessionRecords, readRecord, writeRecord } from "../../../lint/session/state.ts";
import { getTurnRecordName } from "../../../lint/session/turn-start.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { loadHistoryTest } from "./needs-review.ts";
import { isInReach } from "./reach.ts";
import { findLintRoot, getLintVerdicts } from "./verdicts.ts";

type ChangeAction = WriteAction | DeleteAction;

/** What the hook knew of an edit tool's call before it ran. */
export interface Forecast {
  before: FileChange["before"];
  /** The text that was checked, where it could be worked out. */
  text?: string;
}

export async function checkBeforeTool(actions: ChangeAction[], context: GuardContext): Promise<Verdict[]> {
  const { repository, call } = context;
  // A command may touch one file several times. What counts is how it ends up.
  const changes = new Map<string, FileChange>();
  const unknown = new Set<string>();
  const readBefore = (file: string) => changes.get(file)?.before ?? readVersion(file);
  for (const action of actions.filter((each) => !isMoveToNowhere(each, context))) {
    for (const { file, source } of await listTargets(action, context)) {
      // A move from a backup or a scratch file brings no old findings along, and replaces those of its target.
      const origins = source !== file && isLinted(source, context) ? [source, file] : [file];
      const before = origins.flatMap(readBefore);
      const text = action.kind === "write" ? getWrittenText(action, source) : undefined;
      changes.set(file, { file, text, before });
      if (action.kind === "write" && text === undefined) unknown.add(file);
      else unknown.delete(file);
      if (repository && action.kind === "write" && action.via === "tool") {
        const forecast: Forecast = { before, text };
        writeRecord(getSessionRecords(repository, call.sessionId), getTurnRecordName("edit", file), forecast);
      }
    }
  }

  // What a deleted file held may be in a text that cannot be known yet. The end of the turn tells.
  const judged = [...changes.values()].filter(({ text }) => text !== undefined || unknown.size === 0);
  const tooLarge = actions.flatMap((action) =>
    action.kind === "write" && action.isTooLarge ? resolveLinks(action.path) : [],
  );
  return getLintVerdicts(judged, context, { stage: "before-tool", tooLarge });
}

/** Checks what an edit tool wrote, unless that is the very text that was checked before it ran. */
export async function checkAfterTool(actions: ChangeAction[], context: GuardContext): Promise<Verdict[]> {
  const { repository, call } = context;
  if (!repository) return [];
  const session = getSessionRecords(repository, call.sessionId);
  const changes: FileChange[] = [];
  for (const action of actions.filter(({ kind }) => kind === "write")) {
    const file = resolveLinks(action.path);
    // It is kept, since Cursor calls a hook twice when Claude Code's settings name it too.
    const forecast = readRecord(session, getTurnRecordName("edit", file)) as Forecast | undefined;
    const text = readVersion(file)[0]?.text;
    if (text === undefined || text === forecast?.text?.replace(/^\uFEFF/, "")) continue;
    const before = forecast?.before ?? (await import("./git-files.ts")).readCommitted(file);
    changes.push({ file, text, before });
  }
  const lead = "The file was written, and now has a problem. Fix it before you go on.";
  return getLintVerdicts(changes, context, { stage: "after-tool", lead });
}

/** Each file that an action changes, and where its old text lies. */
async function listTargets(
  action: ChangeAction,
  context: GuardContext,
): Promise<{ file: string; source: string }[]> {
  // Deleting or moving a link leaves its target alone.
  const inRealFolder = (file: string) => path.join(resolveLinks(path.dirname(file)), path.basename(file));
  const origin =
    action.kind === "write"
      ? (action.movedFrom ?? (action.recursive ? action.copiedFrom : undefined))
      : undefined;
  const file = action.kind === "write" ? resolveLinks(action.path) : inRealFolder(action.path);
  const source = origin === undefined ? file : inRealFolder(origin);

  if (!getStats(source)?.isDirectory()) return isLinted(file, context) ? [{ file, source }] : [];
  if (findLintRoot(file, context) === undefined) return [];
  if (action.kind === "write" && origin === undefined) return [];
  // A whole worktree or clone takes nothing from its branch when it goes.
  if (getStats(path.join(source, ".git"))) return [];
  // Of a whole folder, only what could be lost is checked now. The rest is left to the end of the turn.
  const { listProjectFiles } = await import("./git-files.ts");
  const holdsHistory = await loadHistoryTest();
  return listProjectFiles(source)
    .map((name) => ({ file: path.join(file, name), source: path.join(source, name) }))
    .filter(
      (target) =>
        mayBeReviewed(target.file, context.config.lint.extraRules) &&
        holdsHistory(target.source, readVersion(target.source)[0]?.text),
    );
}

function isLinted(file: string, context: GuardContext): boolean {
  return isInReach(file, context) && findLintRoot(file, context) !== undefined;
}

function getWrittenText(
  { text, movedFrom, copiedFrom, recursive }: WriteAction,
  source: string,
): string | undefined {
  // A folder's files arrive as they are.
  return text ?? (recursive && (movedFrom ?? copiedFrom) ? readVersion(source)[0]?.text : undefined);
}

function readVersion(file: string): FileChange["before"] {
  const text = (getStats(file)?.size ?? 0) > MAX_LINTED_BYTES ? undefined : readSource(file);
  return text === undefined ? [] : [{ file, text }];
}

/** A move whose destination could not be read from the command. */
function isMoveToNowhere(action: ChangeAction, { call }: GuardContext): boolean {
  if (action.kind !== "delete" || !action.isMove) return false;
  return !call.actions.some((other) => other.kind === "write" && other.movedFrom === action.path);
}
