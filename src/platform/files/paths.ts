import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import os from "node:os";
import path from "node:path";

const MAX_LINK_DEPTH = 40;

/** `file` relative to `root` with forward slashes, as git and globs spell it. */
export function toRelative(root: string, file: string): string {
  if (isNormal(root) && isNormal(file) && file.startsWith(`${root}/`)) return file.slice(root.length + 1);
  return path.relative(root, file).split(path.sep).join("/");
}

/** Whether `file` is `folder` or lies below it. */
export function isInside(folder: string, file: string): boolean {
  if (isNormal(folder) && isNormal(file)) return `${file}/`.startsWith(`${folder}/`);
  const relative = toRelative(folder, file);
  return relative !== ".." && !relative.startsWith("../") && !path.isAbsolute(relative);
}

/** The same as `path.join`, and much quicker where there is nothing to tidy. For code that every hook call runs. */
export function joinPath(...parts: string[]): string {
  const joined = parts.join("/");
  return isNormal(joined) ? joined : path.join(...parts);
}

/** Absolute POSIX paths without `.`, `..` or spare slashes compare as text. A hook call compares hundreds. */
function isNormal(file: string): boolean {
  const closed = `${file}/`;
  return (
    path.sep === "/" &&
    file.startsWith("/") &&
    !closed.includes("//") &&
    !closed.includes("/./") &&
    !closed.includes("/../")
  );
}

/** The same as `os.homedir()`, which on POSIX is `HOME` where that is set, without loading its module. */
export function getHomeFolder(): string {
  return (process.platform !== "win32" && process.env.HOME) || os.homedir();
}

/** `folder`, then each of its parents. */
export function* getAncestors(folder: string): Generator<string> {
  for (let current = folder; ; current = path.dirname(current)) {
    yield current;
    if (current === path.dirname(current)) return;
  }
}

/** Where a write to `file` would land: links are followed, also when the file or a link's target does not exist yet. */
export function resolveLinks(file: string, depth = 0): string {
  try {
    // Asking first is far cheaper than the error.
    if (existsSync(file)) return realpathSync.native(file);
  } catch {
    // Its parent may still resolve.
  }
  const parent = path.dirname(file);
  if (parent === file) return file;
  const inRealParent = joinPath(resolveLinks(parent, depth), path.basename(file));
  if (depth >= MAX_LINK_DEPTH || !isLink(inRealParent)) return inRealParent;
  return resolveLinks(path.resolve(path.dirname(inRealParent), readlinkSync(inRealParent)), depth + 1);
}

export function isLink(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  } catch {
    return false;
  }
}
