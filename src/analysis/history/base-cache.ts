import path from "node:path";
import { CONFIG_FILE, loadConfigOrDefaults } from "../../project/config/load.ts";
import { getStats, listFolder, readSource } from "../../platform/files/read.ts";
import { getCurrentBranch, type Repository } from "../../platform/git/repository.ts";
import { getLintScope } from "../../project/scope.ts";
import { diskView } from "../../project/view.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { resolveBase, type Base, type BaseRequest } from "./base.ts";

/** A push of many refs asks for many bases, each for a while and then never again. */
const KEPT_BASES = 32;

const cache = new Map<string, { answer: Base | GuardlintError; watched: string[]; stamp: string }>();

/** The base of the current lint scope. It starts git again only once git's own files show a change. */
export function getBase(repository: Repository, request: BaseRequest = getLintScope()): Base {
  const key = JSON.stringify([repository.root, request.subject, request.base]);
  let entry = cache.get(key);
  if (!entry || stampFiles(entry.watched) !== entry.stamp) {
    // The stamp comes first, so that a change made while git answers is seen next time.
    const watched = listWatched(repository, request.base);
    entry = { watched, stamp: stampFiles(watched), answer: ask(repository, request) };
    if (cache.size >= KEPT_BASES) cache.clear();
    cache.set(key, entry);
  }
  if (entry.answer instanceof GuardlintError) throw entry.answer;
  return entry.answer;
}

/** A refusal is kept like an answer, or each file would ask again. A git that could not start may start next time. */
function ask(repository: Repository, request: BaseRequest): Base | GuardlintError {
  try {
    return resolveBase(repository, request);
  } catch (error) {
    if (error instanceof GuardlintError && error.cause === undefined) return error;
    throw error;
  }
}

function stampFiles(files: string[]): string {
  return files.map((file) => diskView.stamp(file)).join();
}

/** Git replaces a ref by renaming a lock file over it, so the folder's stamp stands for every ref in it. */
function listWatched(repository: Repository, named: string | undefined): string[] {
  const { root, gitDir, commonDir } = repository;
  const remotes = listFolder(path.join(commonDir, "refs/remotes")).map((name) => `refs/remotes/${name}`);
  const configured = loadConfigOrDefaults(root).config.defaultBranch ?? "main";
  const name = named?.replace(/[~^@].*/s, "");
  const refs = [
    "refs/heads/main",
    "refs/remotes/origin",
    `refs/heads/${getCurrentBranch(repository) ?? "main"}`,
    `refs/heads/${configured}`,
    ...remotes.flatMap((remote) => {
      const target = /^ref: (.+)/.exec(readSource(path.join(commonDir, remote, "HEAD")) ?? "")?.[1];
      return [
        `${remote}/HEAD`,
        `${remote}/${configured}`,
        ...(target ? [target, target.replace(remote, "refs/heads")] : []),
      ];
    }),
    ...(name
      ? ["", "refs/", "refs/heads/", "refs/tags/", "refs/remotes/"].map((prefix) => prefix + name)
      : []),
  ];
  const folders = refs.filter((ref) => ref.startsWith("refs/")).map((ref) => path.posix.dirname(ref));
  // Where there is a reftable, it holds the refs and the other files stay as they are.
  const reftables = [gitDir, commonDir].map((folder) => path.join(folder, "reftable")).filter(getStats);
  return [
    ...new Set([
      path.join(root, CONFIG_FILE),
      ...["HEAD", "MERGE_HEAD", ...(name ? [name] : [])].map((file) => path.join(gitDir, file)),
      ...["config", "packed-refs", "shallow", ...folders].map((file) => path.join(commonDir, file)),
      ...reftables,
    ]),
  ];
}
