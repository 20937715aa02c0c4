import path from "node:path";
import { recordEvent } from "../../project/events/log.ts";
import { withLock } from "../../platform/files/lock.ts";
import { getStats, readText } from "../../platform/files/read.ts";
import { writeJson } from "../../platform/files/write.ts";
import { findRepository } from "../../platform/git/repository.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { foldText, includesAll, splitCommaList } from "../../platform/lists.ts";
import {
  createStore,
  parseEntryId,
  parseStore,
  type Entry,
  type EntryType,
  type Store,
} from "../../analysis/memory/format.ts";
import { MEMORY_STORE } from "../../project/paths/memory.ts";
import { isBannable } from "../../analysis/memory/packages.ts";

/** Every agent reads every entry in every session. */
const MAX_TEXT_LENGTH = 10_000;

export interface NewEntry {
  type: EntryType;
  text: string;
  reason?: string;
  tags?: string[];
  bans?: string[];
}

export interface EntryFilter {
  type?: EntryType;
  tags?: string[];
  search?: string;
  bans?: boolean;
}

export function readStore(root: string): Store | undefined {
  const file = path.join(root, MEMORY_STORE);
  const text = readText(file);
  if (text === undefined && getStats(file)) throw new GuardlintError(`${MEMORY_STORE} is not a file.`);
  return text === undefined ? undefined : parseStore(text);
}

export function describeMissingStore(root: string): GuardlintError {
  return new GuardlintError(`There is no ${MEMORY_STORE} in ${root}. Run \`guardlint memory init\`.`);
}

export function writeStore(root: string, store: Store): void {
  writeJson(path.join(root, MEMORY_STORE), store);
}

export function withStoreLock<T>(root: string, work: () => T): Promise<T> {
  return withLock(path.join(root, MEMORY_STORE), work);
}

/** Whether it had to make one. */
export function initStore(root: string): Promise<boolean> {
  return withStoreLock(root, () => {
    if (readStore(root)) return false;
    writeStore(root, createStore());
    return true;
  });
}

export async function addEntry(root: string, given: NewEntry): Promise<Entry> {
  const fields = checkEntry(given);
  return withStoreLock(root, () => {
    const store = readStore(root) ?? createStore();
    const entry = { id: store.next_id, ...fields, created_at: new Date().toISOString() };
    writeStore(root, { ...store, next_id: entry.id + 1, entries: [...store.entries, entry] });
    return entry;
  });
}

export async function removeEntry(root: string, idArgument: string): Promise<Entry> {
  const id = parseEntryId(idArgument);
  const missing = new GuardlintError(
    `There is no entry ${idArgument}. \`guardlint memory list\` shows the ids.`,
  );
  if (!readStore(root)) throw missing;
  return withStoreLock(root, () => {
    const store = readStore(root) ?? createStore();
    const [entry, twin] = store.entries.filter((candidate) => candidate.id === id);
    if (!entry) throw missing;
    if (twin) {
      throw new GuardlintError(
        `A merge left two entries with the id ${entry.id}. Run \`guardlint memory sync\` first.`,
      );
    }
    writeStore(root, { ...store, entries: store.entries.filter((other) => other !== entry) });
    const repository = findRepository(root);
    if (repository && entry.bans.length > 0) {
      const detail = `lifted the ban on ${entry.bans.join(", ")}`;
      recordEvent(repository, {
        client: "cli",
        verdict: "bypassed",
        rule: "guardlint/no-rejected-import",
        path: MEMORY_STORE,
        detail,
      });
    }
    return entry;
  });
}

export function listEntries(root: string, { type, tags, search = "", bans }: EntryFilter): Entry[] {
  const mentions = (entry: Entry) =>
    foldText([entry.text, entry.reason, ...entry.tags, ...entry.bans].join("\n")).includes(foldText(search));
  return (readStore(root)?.entries ?? []).filter(
    (entry) =>
      (type === undefined || entry.type === type) &&
      (!bans || entry.bans.length > 0) &&
      includesAll(entry.tags, tags) &&
      mentions(entry),
  );
}

function checkEntry({ type, text, reason = "", tags = [], bans: givenBans = [] }: NewEntry) {
  if (text.trim() === "") throw new GuardlintError("An entry needs some text.");
  if (text.length + reason.length > MAX_TEXT_LENGTH) {
    throw new GuardlintError(
      `An entry holds at most ${MAX_TEXT_LENGTH} characters. Keep a longer text with \`guardlint docs add\`.`,
    );
  }
  const bans = splitCommaList(givenBans);
  if (givenBans.length > 0 && type !== "decision" && type !== "rejected") {
    throw new GuardlintError("Only an entry of type decision or rejected can ban a package.");
  }
  const wrong = givenBans.length > 0 && bans.length === 0 ? "" : bans.find((name) => !isBannable(name));
  if (wrong !== undefined) {
    throw new GuardlintError(
      `--ban "${wrong}" is not a package's name. Write it as it is imported, with no version: moment, lodash/fp, @scope/name, @scope/* or node:sqlite.`,
    );
  }
  return { type, text: text.trim(), reason: reason.trim() || undefined, tags: splitCommaList(tags), bans };
}
