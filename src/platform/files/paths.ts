import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import path from "node:path";

const MAX_LINK_DEPTH = 40;

/** `file` relative to `root` with forward slashes, as git and globs spell it. */
export function toRelative(root: string, file: string): string {
  return path.relative(root, file).split(path.sep).join("/");
}

/** Whether `file` is `folder` or lies below it. */
export function isInside(folder: string, file: string): boolean {
  // A write is held against dozens of places, and `path.relative` is slow in a process that has just begun.
  if (isPlain(folder) && isPlain(file)) return `${file}/`.startsWith(`${folder}/`);
  const relative = toRelative(folder, file);
  return relative !== ".." && !relative.startsWith("../") && !path.isAbsolute(relative);
}

/** An absolute POSIX path with no empty, `.` or `..` part. */
function isPlain(file: string): boolean {
  return file.startsWith("/") && path.sep === "/" && !/\/\.{0,2}(?:\/|$)/.test(file);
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
  const inRealParent = path.join(resolveLinks(parent, depth), path.basename(file));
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
