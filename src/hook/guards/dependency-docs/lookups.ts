import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import path from "node:path";
import { getStats, listFolder, readSource } from "../../../platform/files/read.ts";
import { getSharedStatePath, type Repository } from "../../../platform/git/repository.ts";
import { getShortHash } from "../../../platform/short-hash.ts";

const KEPT_MS = 30 * 24 * 3600 * 1000;
/** Longer words are keys and tokens, which have no place in a log. */
const MAX_NAME_LENGTH = 60;
const MAX_NAMES = 100;
/** Words that a library's name and the address of its docs do not have to share. */
const FILLER = new Set("js ts node core orm sdk cli docs doc team dev io lib".split(" "));

const getFolder = (repository: Repository) => getSharedStatePath(repository, "lookups");
const getFile = (repository: Repository, sessionId: string) =>
  path.join(getFolder(repository), `${getShortHash(sessionId)}.v1.txt`);

/** Notes the names in a URL, a library id or a query: one line a lookup, which several hooks can append at once. */
export function recordLookup(repository: Repository, sessionId: string, subjects: readonly string[]): void {
  const file = getFile(repository, sessionId);
  if (!getStats(file)) removeOldSessions(getFolder(repository));
  mkdirSync(path.dirname(file), { recursive: true });
  appendFileSync(file, `${listNames(subjects).join(" ")}\n`);
}

/** Returns the function that tells whether this session has looked a library up. */
export function readLookups(repository: Repository, sessionId: string): (library: string) => boolean {
  const lookups = (readSource(getFile(repository, sessionId)) ?? "")
    .split("\n")
    .map((line) => line.split(" "));
  return (library) => lookups.some((names) => isAbout(names, library));
}

export function listNames(subjects: readonly string[]): string[] {
  const names = subjects
    .map((subject) => subject.replace(/(https?:\/\/)(?:[^\s/@]*@)?([^\s?#]*)\S*/g, "$1$2"))
    .flatMap(
      (subject) =>
        subject
          .toLowerCase()
          .replace(/%(?:2f|40)/g, "/")
          .match(/[a-z\d_-]+/g) ?? [],
    );
  return [...new Set(names)].filter((name) => name.length <= MAX_NAME_LENGTH).slice(0, MAX_NAMES);
}

/**
 * Whether a lookup names every word of a library, as `tanstack.com/query` does for `@tanstack/react-query`. A longer
 * name is another library: the docs of `react-native-svg` are not those of `react`.
 */
export function isAbout(names: readonly string[], library: string): boolean {
  const words = toWords(library.toLowerCase());
  const isOwn = (word: string) => words.includes(word) || FILLER.has(word);
  const seen = new Set(
    names
      .map(toWords)
      .filter((parts) => parts.every(isOwn))
      .flat(),
  );
  const telling = words.filter((word) => !FILLER.has(word) && !(word === "react" && library.startsWith("@")));
  const isSeen = (word: string) => seen.has(word) || names.includes(`${word}js`);
  return (telling.length > 0 ? telling : words).every(isSeen) || names.includes(words.join(""));
}

function toWords(name: string): string[] {
  return name.match(/[a-z\d]+/g) ?? [];
}

function removeOldSessions(folder: string): void {
  for (const file of listFolder(folder).map((name) => path.join(folder, name))) {
    if ((getStats(file)?.mtimeMs ?? 0) < Date.now() - KEPT_MS) rmSync(file, { force: true });
  }
}
