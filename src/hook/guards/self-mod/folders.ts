import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import type { WriteAction } from "../../../agents/actions.ts";
import { isInside, isLink, resolveLinks } from "../../../platform/files/paths.ts";
import { getStats } from "../../../platform/files/read.ts";
import { findRepository } from "../../../platform/git/repository.ts";
import { splitNul, tryGit } from "../../../platform/git/run.ts";
import type { Change, Found, Harness } from "./harness.ts";
import { getUserPlaces, PROTECTIONS } from "./places.ts";

/** Past this many entries, asking git is quicker than walking on. */
const MAX_WALKED_ENTRIES = 1000;

/** The protected files that an action on a whole folder reaches. */
export function listProtectedBelow(action: Change, harness: Harness, ownRoot: string): Iterable<Found> {
  if (action.kind === "delete" && isLink(action.path)) {
    const link = path.join(resolveLinks(path.dirname(action.path)), path.basename(action.path));
    return findAmongKnown(link, harness);
  }
  const folder = resolveLinks(action.path);
  return action.kind === "write"
    ? findAmong(folder, listWritten(action, folder), harness)
    : findWithin(folder, harness, ownRoot);
}

function* findWithin(folder: string, harness: Harness, ownRoot: string): Generator<Found> {
  // Another worktree or clone may go as a whole: its copy of the harness guards nothing that is left.
  const holder = findRepository(folder);
  const isOtherCheckout =
    holder?.root === folder &&
    !isInside(folder, ownRoot) &&
    holder.root !== findRepository(ownRoot)?.mainRoot;
  // Dependencies come back with the next install.
  if (isOtherCheckout || /node_modules(?:[\\/]\.\w+)?$/.test(folder)) return;
  yield* findAmongKnown(folder, harness);
  const checkouts = harness.getCheckouts(folder);
  const names = checkouts.some(({ root }) => isInside(root, folder))
    ? listFiles(folder)
    : checkouts
        .flatMap(({ listParts }) => listParts())
        .flatMap((file) => (isInside(folder, file) ? path.relative(folder, file) : []));
  yield* findAmong(folder, names, harness);
}

function* findAmongKnown(folder: string, harness: Harness): Generator<Found> {
  const listed = harness.getCheckouts(path.dirname(folder)).flatMap((checkout) => checkout.list());
  const own = getUserPlaces().flatMap(([place]) => (existsSync(place) ? place : []));
  for (const file of [...listed, ...own]) {
    const isWithin = isInside(folder, file) || isInside(folder, resolveLinks(file));
    const protection = isWithin ? harness.findProtection(file) : undefined;
    if (protection && protection !== PROTECTIONS.code) yield { file, protection };
  }
}

function* findAmong(folder: string, names: string[], harness: Harness): Generator<Found> {
  const checkouts = harness.getCheckouts(folder);
  const userPlaces = new Map(getUserPlaces());
  for (const file of names.map((name) => path.join(folder, name))) {
    const protection = checkouts.map(({ classify }) => classify(file)).find(Boolean) ?? userPlaces.get(file);
    if (protection) yield { file, protection };
  }
}

/** What a copy, a move or a link brings into a folder, or what git would change in it. */
function listWritten({ movedFrom, copiedFrom, linkedTo, revision }: WriteAction, folder: string): string[] {
  const source = movedFrom ?? copiedFrom ?? linkedTo;
  if (source !== undefined) return listFiles(source);
  const from = revision === undefined ? [] : ["--end-of-options", revision];
  return splitNul(
    tryGit(folder, ["diff", "--name-only", "--no-renames", "--relative", "-z", ...from, "--", "."]),
  );
}

/** The files below a folder, relative to it, without dependencies. In a large folder, those that git does not ignore. */
function listFiles(folder: string): string[] {
  const files: string[] = [];
  const pending = getStats(folder)?.isDirectory() ? [""] : [];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const entries = readFolder(path.join(folder, next));
    const isOtherCheckout = next !== "" && entries.some(({ name }) => name === ".git");
    for (const entry of isOtherCheckout ? [] : entries) {
      if (entry.name === "node_modules" || entry.name === ".git") continue;
      (entry.isDirectory() ? pending : files).push(path.join(next, entry.name));
    }
    if (files.length + pending.length > MAX_WALKED_ENTRIES) {
      return files.concat(
        splitNul(tryGit(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"])),
      );
    }
  }
  return files;
}

function readFolder(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // The command cannot look inside it either.
    return [];
  }
}
