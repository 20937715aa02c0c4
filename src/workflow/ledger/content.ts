import { createHash } from "node:crypto";
import { lstatSync, readlinkSync } from "node:fs";
import path from "node:path";
import { git, splitNul, tryGit } from "../../platform/git/run.ts";
import { hasErrorCode } from "../../platform/errors.ts";
import { isAtOrBelow } from "./patterns.ts";
import { withoutScratch } from "./scratch.ts";
import { HANDOFF_FOLDER, LEDGER_FOLDER } from "../../project/paths/ledger.ts";

/** Git's object id of each file, by path. The ids are the same on every machine, whatever its line ends. */
export type Content = ReadonlyMap<string, string>;

/** Nobody's change: our own unfinished writes, and `node_modules` also as a link, which `node_modules/` does not ignore. */
const UNTRACKED = ["--others", "--exclude-standard", "--exclude=node_modules", "--exclude=.guardlint-*.tmp"];
/** For an editor that saves by removing a file and writing it anew. */
const HASH_RETRIES = 2;

/** Every file that git does not ignore, as it is on disk now. Reads only the changed ones, and writes nothing. */
export function readWorkingContent(root: string): Content {
  // The tag `?` marks an untracked file, and `C` a second entry for one that has changed (git-ls-files(1), -t).
  const entries = splitNul(git(root, ["ls-files", "-z", "-t", "--stage", "--modified", ...UNTRACKED]));
  const withTag = (tag: RegExp) => entries.filter((entry) => tag.test(entry)).map((entry) => entry.slice(2));
  const content = parseListing(withTag(/^[^?]/), 1);
  const changed: string[] = [];
  for (const listed of new Set([...parseListing(withTag(/^C/), 1).keys(), ...withTag(/^\?/)])) {
    const file = listed.replace(/\/$/, "");
    const absolute = path.join(root, file);
    const stats = getOwnStats(absolute);
    content.delete(file);
    if (stats?.isFile()) changed.push(file);
    else if (stats?.isSymbolicLink()) {
      content.set(file, git(root, ["hash-object", "--stdin"], { input: readlinkSync(absolute) }));
    } else if (stats?.isDirectory() && getOwnStats(path.join(absolute, ".git"))) {
      content.set(file, tryGit(absolute, ["rev-parse", "HEAD"]) ?? "");
    }
  }
  for (const [file, id] of hashFiles(root, changed)) content.set(file, id);
  return content;
}

/** The same for a commit. Before a repository's first commit there is none, and it is empty. */
export function readCommitContent(root: string, commit: string | undefined): Content {
  return parseListing(splitNul(commit && tryGit(root, ["ls-tree", "-r", "-z", commit])), 2);
}

/** The paths that were added, changed or removed. */
export function listChanges(before: Content, after: Content): string[] {
  const paths = new Set([...before.keys(), ...after.keys()]);
  return [...paths].filter((file) => before.get(file) !== after.get(file)).sort();
}

/** The paths that differ from HEAD, staged or not, apart from installed packages and saved output. */
export function listUncommittedWork(root: string): string[] {
  const status = git(root, ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"]);
  const files = splitNul(status)
    .filter((entry) => !/^\?\? (?:.*\/)?node_modules(?:\/|$)/.test(entry))
    .map((entry) => entry.slice("?? ".length));
  return withoutScratch(root, files);
}

/** Changes with any file in the scope, but not with what `verify` and `finish` write themselves. */
export function hashScope(content: Content, isInScope: (file: string) => boolean): string {
  const entries = [...content]
    .filter(
      ([file]) => isInScope(file) && !isAtOrBelow(LEDGER_FOLDER, file) && !isAtOrBelow(HANDOFF_FOLDER, file),
    )
    .map(([file, id]) => `${file.normalize("NFC")}\0${id}\0`);
  return createHash("sha256").update(entries.sort().join("")).digest("hex");
}

/** Git gives up at a file that has gone since it was listed, as the temporary file of any save does. */
function hashFiles(root: string, files: string[], retries = HASH_RETRIES): [file: string, id: string][] {
  if (files.length === 0) return [];
  // Git unquotes a line that starts with a double quote, which is the only way to name a file with a line end.
  const input = files.map((file) => `"${file.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`).join("");
  try {
    const ids = git(root, ["hash-object", "--stdin-paths"], { input }).split("\n");
    return files.map((file, index) => [file, ids[index] ?? ""]);
  } catch (error) {
    const left = files.filter((file) => getOwnStats(path.join(root, file))?.isFile());
    if (left.length < files.length) return hashFiles(root, left, retries);
    if (retries === 0) throw error;
    return hashFiles(root, files, retries - 1);
  }
}

function parseListing(entries: readonly string[], idField: number): Map<string, string> {
  return new Map(
    entries.map((entry) => {
      const tab = entry.indexOf("\t");
      return [entry.slice(tab + 1), entry.slice(0, tab).split(" ")[idField] ?? ""];
    }),
  );
}

function getOwnStats(file: string) {
  try {
    return lstatSync(file);
  } catch (error) {
    if (hasErrorCode(error, "ENOENT", "ENOTDIR")) return undefined;
    throw error;
  }
}
