import path from "node:path";
import { resolveLinks, toRelative } from "../../platform/files/paths.ts";
import { findRepository, type Repository } from "../../platform/git/repository.ts";
import { getCommitTree, type Tree } from "../../platform/git/tree.ts";
import { getLintScope, isLintScopeSet, type LintScope } from "../../project/scope.ts";
import { createMemo } from "../../platform/memo.ts";
import { getBase } from "./base-cache.ts";
import { describeBlindSpot, type Base } from "./base.ts";

/** One file, and what it is held against. */
export interface FileHistory {
  repository: Repository;
  /** From the repository's root. */
  path: string;
  base: Base;
  baseTree: Tree;
  scope: LintScope;
}

const places = new Map<string, { repository: Repository; prefix: string }>();
const shallowWarnings = createMemo<unknown>();

/** `undefined` outside git. The file need not exist. */
export function getFileHistory(file: string): FileHistory | undefined {
  const place = findPlace(path.dirname(path.resolve(file)));
  if (!place) return undefined;
  const { repository, prefix } = place;
  const scope = getLintScope();
  const base = getBase(repository, scope);
  // A command tells of a shallow clone in its own report. Plain ESLint has no other way to.
  if (base.source === "shallow" && !isLintScopeSet())
    shallowWarnings(base, "", () => {
      console.warn(`guardlint: ${describeBlindSpot(base) ?? ""}`);
    });
  const baseTree = getCommitTree(repository.root, base.commit);
  return { repository, path: prefix + path.basename(file), base, baseTree, scope };
}

/** The absolute form of a path from the repository's root. */
export function toAbsolute({ repository }: FileHistory, relativePath: string): string {
  return path.join(repository.root, relativePath);
}

function findPlace(folder: string) {
  const known = places.get(folder);
  if (known) return known;
  const repository = findRepository(folder);
  if (!repository) return undefined;
  const relative = toRelative(repository.root, resolveLinks(folder));
  const place = { repository, prefix: relative === "" ? "" : `${relative}/` };
  places.set(folder, place);
  return place;
}
