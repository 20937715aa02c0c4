import fs from "node:fs";
import path from "node:path";
import { getErrorMessage, GuardlintError } from "../../platform/errors.ts";
import { getAncestors, isInside, toRelative } from "../../platform/files/paths.ts";
import { getLinkStats, getStats } from "../../platform/files/read.ts";
import { listIndex } from "../../platform/git/objects.ts";
import { findRepository, type Repository } from "../../platform/git/repository.ts";
import { git, tryGit } from "../../platform/git/run.ts";
import { listHidden, listRefs, listStashes, listUnsaved, type Unsaved } from "../../platform/git/unsaved.ts";
import { getDestination, type StoredCopy } from "./find.ts";
import { keepCopy, type Loss } from "./keep.ts";
import { getContentPath, listContents, type Entry, type Part } from "./store.ts";

export interface Restored {
  /** Absolute. */
  files: string[];
  /** By their messages. */
  stashes: string[];
  branches: string[];
  /** The id of the copy that holds the newer work which was overwritten. */
  keptAs?: string;
  /** The folders whose kept history stayed in the copy, since each holds a repository now. */
  occupied?: string[];
}

/** A part without what is in place already. */
interface Plan extends Part {
  /** Where its root is a worktree. */
  repository: Repository | undefined;
  isOccupied: boolean;
}

/** Brings a copy back, or only its files within `paths`. Nothing changes until the newer work has been kept. */
export function restoreCopy(copy: StoredCopy, current: Repository, paths: readonly string[] = []): Restored {
  const { store, id } = copy;
  const parts = copy.parts.map((part) =>
    select({ ...part, root: getDestination(copy, part, current) }, paths),
  );
  if (paths.length > 0 && parts.every(({ entries, staged }) => entries.length + staged.length === 0))
    throw new GuardlintError(`Copy ${id} holds nothing in ${paths.join(", ")}.`);
  const missing = parts.flatMap(listContents).find((content) => !getStats(getContentPath(store, content)));
  if (missing !== undefined)
    throw new GuardlintError(`Copy ${id} is damaged: ${getContentPath(store, missing)} is missing.`);

  const plans = parts.map((part) => plan(store, part));
  const restored: Restored = { files: [], stashes: [], branches: [] };
  try {
    const occasion = { command: `guardlint restore ${id}`, origin: current.root };
    restored.keptAs = keepCopy(store, plans.map(findNewerWork), occasion)?.id;
  } catch (cause) {
    const message = `Nothing was restored, since the newer work could not be kept: ${getErrorMessage(cause)}.`;
    throw new GuardlintError(message, { cause });
  }
  for (const each of plans) {
    for (const entry of each.entries) writeEntry(store, each.root, entry);
    const files = [...each.entries, ...each.staged].map(({ file }) => path.join(each.root, file));
    restored.files = [...new Set([...restored.files, ...files])];
    if (each.isOccupied) restored.occupied = [...(restored.occupied ?? []), each.root];
    // Stashes and branches outlast the worktree that they were dropped in.
    const hasRepository = findRepository(each.root)?.root === each.root;
    if (each.repository || each.stashes.length + each.branches.length > 0)
      restoreObjects(copy, hasRepository ? each : { ...each, root: current.root }, restored);
    if (hasRepository) restored.files = restored.files.concat(restoreTracked(each));
  }
  return restored;
}

function select(part: Part, paths: readonly string[]): Part {
  if (paths.length === 0) return part;
  const isNamed = ({ file }: { file: string }) =>
    paths.some((each) => isInside(each, path.join(part.root, file)));
  const { entries, staged } = part;
  return {
    ...part,
    entries: entries.filter(isNamed),
    staged: staged.filter(isNamed),
    tracked: part.tracked.filter((file) => isNamed({ file })),
    stashes: [],
    branches: [],
  };
}

function plan(store: Repository, part: Part): Plan {
  const { root } = part;
  const found = findRepository(root);
  const repository = found?.root === root ? found : undefined;
  // Two histories do not mix file by file.
  const wanted = part.entries.filter(({ file }) => !repository || !file.startsWith(".git/"));
  const isOccupied = wanted.length < part.entries.length;
  const entries = wanted.filter((entry) => !isInPlace(store, root, entry));
  const index = new Map(
    (repository && part.staged.length > 0 ? listIndex(root) : []).map((entry) => [entry.path, entry.oid]),
  );
  const isRewritten = new Set(entries.map(({ file }) => file));
  const staged = part.staged.filter(({ file, oid }) => index.get(file) !== oid || isRewritten.has(file));
  return { ...part, repository, isOccupied, entries, staged: repository ? staged : [] };
}

function isInPlace(store: Repository, root: string, entry: Entry): boolean {
  const file = path.join(root, entry.file);
  const stats = findObstacle(root, entry.file) === entry.file ? getLinkStats(file) : undefined;
  if (entry.type === "folder") return stats?.isDirectory() ?? false;
  if (entry.type === "link")
    return stats?.isSymbolicLink() === true && fs.readlinkSync(file) === entry.target;
  const content = getContentPath(store, entry.content);
  return (
    stats?.isFile() === true &&
    (stats.mode & 0o777) === entry.mode &&
    stats.size === getStats(content)?.size &&
    fs.readFileSync(file).equals(fs.readFileSync(content))
  );
}

/** What has to go for `file` to be written: a file or link where one of its folders belongs, or else what has its name. */
function findObstacle(root: string, file: string): string | undefined {
  const places = [...getAncestors(path.join(root, file))]
    .filter((each) => each.length > root.length)
    .reverse();
  const obstacle = places.find((each, index) => {
    const stats = getLinkStats(each);
    return stats && (!stats.isDirectory() || index === places.length - 1);
  });
  return obstacle && toRelative(root, obstacle);
}

/** All that would be overwritten, ignored or not, unless a commit holds it. */
function findNewerWork({ root, repository, entries, staged }: Plan): Loss {
  const unsaved = new Map(
    (repository ? [...listHidden(root), ...listUnsaved(root)] : []).map((each) => [each.file, each]),
  );
  const tracked = new Set(repository && listIndex(root).map((entry) => entry.path));
  const files = [
    ...entries.flatMap(({ file }) => findObstacle(root, file) ?? []),
    ...staged.flatMap(({ file, oid }) => ((unsaved.get(file)?.staged?.oid ?? oid) === oid ? [] : file)),
  ].flatMap((file): Unsaved | [] => {
    const isCommitted = tracked.has(file) && !getLinkStats(path.join(root, file))?.isDirectory();
    return unsaved.get(file) ?? (isCommitted ? [] : { file });
  });
  return { repository: repository ?? { root, commonDir: "" }, files, stashes: [], branches: [] };
}

function writeEntry(store: Repository, root: string, entry: Entry): void {
  const file = path.join(root, entry.file);
  const obstacle = findObstacle(root, entry.file);
  if (obstacle !== undefined) fs.rmSync(path.join(root, obstacle), { recursive: true });
  fs.mkdirSync(entry.type === "folder" ? file : path.dirname(file), { recursive: true });
  if (entry.type === "link") fs.symlinkSync(entry.target, file);
  if (entry.type !== "file") return;
  fs.copyFileSync(getContentPath(store, entry.content), file, fs.constants.COPYFILE_FICLONE);
  fs.chmodSync(file, entry.mode);
}

/** Makes a deleted folder whole, where `git restore <folder>` would undo the edits that have just come back. */
function restoreTracked({ root, tracked }: Plan): string[] {
  const missing = tracked.filter((file) => findObstacle(root, file) === undefined);
  // It fails for a file that has left the index since, and still writes the others.
  if (missing.length > 0) tryGit(root, ["checkout-index", "--stdin", "-z"], { input: missing.join("\0") });
  return missing.map((file) => path.join(root, file)).filter(getLinkStats);
}

function restoreObjects(
  { store, id }: StoredCopy,
  { root, pack, staged, stashes, branches }: Plan,
  restored: Restored,
): void {
  if (pack === undefined) return;
  git(root, ["index-pack", "--stdin"], { input: fs.readFileSync(getContentPath(store, pack)) });
  const input = staged.map(({ mode, oid, file }) => `${mode} ${oid}\t${file}\0`).join("");
  if (input !== "") git(root, ["update-index", "-z", "--index-info"], { input });

  const present = new Set(listStashes(root).map(({ oid }) => oid));
  for (const { oid, message } of stashes.filter((stash) => !present.has(stash.oid)).reverse()) {
    git(root, ["stash", "store", `--message=${message}`, oid]);
    restored.stashes.push(message);
  }

  const taken = listRefs(root).map(({ name }) => name);
  for (const { name, oid } of branches) {
    // Git cannot have both `fix` and `fix/a`.
    const isTaken = taken.some((each) => `${each}/`.startsWith(`${name}/`) || name.startsWith(`${each}/`));
    const branch = name.replace("refs/heads/", "");
    const free = isTaken ? `${branch.replaceAll("/", "-")}-restored-${id}` : branch;
    const holds = (each: string) =>
      tryGit(root, ["merge-base", "--is-ancestor", oid, `refs/heads/${each}`]) !== undefined;
    if (holds(branch) || holds(free)) continue;
    git(root, ["branch", "--no-track", "--", free, oid]);
    restored.branches.push(free);
  }
}
