import { existsSync } from "node:fs";
import path from "node:path";
import type { ChmodAction, DeleteAction, WriteAction } from "../../../agents/actions.ts";
import { loadConfigOrDefaults } from "../../../project/config/load.ts";
import type { Config } from "../../../project/config/schema.ts";
import { isInside, resolveLinks } from "../../../platform/files/paths.ts";
import { getStats } from "../../../platform/files/read.ts";
import { findRepository, getSharedStatePath, type Repository } from "../../../platform/git/repository.ts";
import { lazy } from "../../../platform/lazy.ts";
import { openCheckout, type Checkout } from "./checkout.ts";
import { getUserPlaces, type Protection } from "./places.ts";

export type Change = WriteAction | DeleteAction | ChmodAction;

export interface Found {
  file: string;
  protection: Protection;
}

/** The files that only a person changes, as seen from one working directory. */
export interface Harness {
  /** Why a change to `file` is refused, if it is. Deleting a link leaves its target alone, so pass `followsLink: false`. */
  findProtection: (file: string, options?: { followsLink?: boolean }) => Protection | undefined;
  /** The protected files and folders that exist at the top of this worktree and in git's directory. */
  list: () => string[];
  /** The worktrees whose protections can apply at `folder`: this one, the main checkout and the one that holds it. */
  getCheckouts: (folder: string) => Checkout[];
}

interface Place {
  repository: Repository | undefined;
  config: Pick<Config, "protect">;
  cwd: string;
}

export function createHarness({ repository, config, cwd }: Place): Harness {
  const own = openCheckout(repository?.root ?? resolveLinks(cwd), repository, () => config.protect);
  const checkouts = new Map([[own.root, own]]);

  function open(other: Repository | undefined): Checkout[] {
    if (!other) return [];
    const isSibling = other.commonDir === repository?.commonDir;
    if (!isSibling && !usesGuardlint(other)) return [];
    const checkout =
      checkouts.get(other.root) ??
      openCheckout(other.root, other, () => loadConfigOrDefaults(other.root).config.protect);
    checkouts.set(other.root, checkout);
    return [checkout];
  }

  const getKnown = lazy(() => [
    own,
    ...(repository?.isLinkedWorktree ? open(findRepository(repository.mainRoot)) : []),
  ]);
  // The nearest comes first, since a worktree may lie in an ignored folder of the main checkout.
  const byFolder = new Map<string, Checkout[]>();
  function getCheckouts(folder: string): Checkout[] {
    const found = byFolder.get(folder) ?? [...new Set([...open(findRepository(folder)), ...getKnown()])];
    byFolder.set(folder, found);
    return found;
  }

  /** Where each path that may be protected really lies. It differs when the path, or a folder above it, is a link. */
  const getRealPlaces = lazy(() => {
    const places = getKnown().flatMap((checkout) =>
      checkout.listCandidates().map((file) => ({ file, getProtection: () => checkout.classify(file) })),
    );
    const userPlaces = getUserPlaces().map(([file, protection]) => ({
      file,
      getProtection: () => protection,
    }));
    return [...places, ...userPlaces]
      .map((place) => ({ ...place, real: existsSync(place.file) ? resolveLinks(place.file) : place.file }))
      .filter(({ real }) => !isInside(real, own.root));
  });

  function findProtection(file: string, { followsLink = true } = {}): Protection | undefined {
    const inRealFolder = path.join(resolveLinks(path.dirname(file)), path.basename(file));
    const real = followsLink ? resolveLinks(inRealFolder) : inRealFolder;
    for (const form of new Set([file, inRealFolder, real])) {
      for (const checkout of getCheckouts(path.dirname(form))) {
        const protection = checkout.classify(form);
        if (protection) return protection;
      }
    }
    const stats = followsLink ? getStats(real) : undefined;
    const isHardLinkTo = (other: string) =>
      stats?.isFile() && stats.nlink > 1 && getStats(other)?.ino === stats.ino;
    // Git's own folders have been judged file by file.
    const isInGit = repository !== undefined && isInside(repository.commonDir, real);
    const holds = (place: string) => (isInGit ? place === real : isInside(own.fold(place), own.fold(real)));
    const isAt = (place: { file: string; real: string }) =>
      place.file === file || holds(place.real) || isHardLinkTo(place.real);
    return getRealPlaces()
      .filter(isAt)
      .map((place) => place.getProtection())
      .find(Boolean);
  }

  return { findProtection, list: own.list, getCheckouts };
}

/** Another repository is protected only where guardlint runs, so that a scratch repository stays free. */
function usesGuardlint(repository: Repository): boolean {
  return (
    existsSync(getSharedStatePath(repository)) ||
    existsSync(path.join(repository.root, "node_modules", "guardlint"))
  );
}
