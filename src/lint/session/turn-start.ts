// A turn's first tool call stands for its beginning. This runs on every call: no git.
import path from "node:path";
import { getStats, listFolder, readSource } from "../../platform/files/read.ts";
import { readHeadCommit } from "../../platform/git/repository.ts";
import { MAX_LINTED_BYTES } from "../../project/limits.ts";
import { getShortHash } from "../../platform/short-hash.ts";
import { readRecord, removeRecord, writeRecord, type SessionRecords } from "./state.ts";

const TURN = "turn";
const MARK = `${TURN}/start.json`;
const REVISIONS = `${TURN}/revisions.json`;
const TOUCHED = "touched";

export interface TurnStart {
  /** By the disk's clock, so that it compares with the times of files. */
  time: number;
  head?: string;
}

/** A file as the turn found it. One that was not there has no text. */
export interface TouchedFile {
  file: string;
  text?: string;
}

/** Notes that the turn is under way, and keeps the text of the files that it is about to touch for the first time. */
export function noteToolCall(session: SessionRecords, files: readonly string[]): void {
  const mark = path.join(session.folder, MARK);
  if (!getStats(mark)) writeRecord(session, MARK, { head: readHeadCommit(session.repository) }, "wx");
  for (const file of files) {
    const stats = getStats(file);
    const isUntouched = stats && stats.ctimeMs <= (getStats(mark)?.mtimeMs ?? 0);
    if (stats && !(isUntouched && stats.isFile() && stats.size <= MAX_LINTED_BYTES)) continue;
    const touched: TouchedFile = { file, text: stats && readSource(file) };
    writeRecord(session, getTurnRecordName(TOUCHED, file), touched, "wx");
  }
}

/** `undefined` when the turn has called no tool. */
export function getTurnStart(session: SessionRecords): TurnStart | undefined {
  const time = getStats(path.join(session.folder, MARK))?.mtimeMs;
  return time === undefined ? undefined : { ...(readRecord(session, MARK) as { head?: string }), time };
}

export function getTextAtTurnStart(session: SessionRecords, file: string): string | undefined {
  return (readRecord(session, getTurnRecordName(TOUCHED, file)) as TouchedFile | undefined)?.text;
}

export function listTouchedFiles(session: SessionRecords): TouchedFile[] {
  return listFolder(path.join(session.folder, TURN))
    .filter((name) => name.startsWith(TOUCHED))
    .flatMap((name) => (readRecord(session, `${TURN}/${name}`) as TouchedFile | undefined) ?? []);
}

export function noteRestoredRevisions(session: SessionRecords, revisions: readonly string[]): void {
  writeRecord(session, REVISIONS, [...new Set([...getRestoredRevisions(session), ...revisions])]);
}

export function getRestoredRevisions(session: SessionRecords): string[] {
  return (readRecord(session, REVISIONS) as string[] | undefined) ?? [];
}

/** The name of a record that lasts until the turn ends. */
export function getTurnRecordName(kind: string, file: string): string {
  return `${TURN}/${kind}-${getShortHash(file)}.json`;
}

/** The items that were not among those of the turn's last call with this `name`. */
export function keepNews<T>(
  session: SessionRecords,
  name: string,
  items: T[],
  getKey: (item: T) => string,
): T[] {
  const record = `${TURN}/${name}.json`;
  const known = new Set(readRecord(session, record) as string[] | undefined);
  const keys = items.map((item) => getShortHash(getKey(item)));
  writeRecord(session, record, keys);
  return items.filter((_, index) => !known.has(keys[index] ?? ""));
}

export function clearTurn(session: SessionRecords): void {
  removeRecord(session, TURN);
}
