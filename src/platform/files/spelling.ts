import path from "node:path";
import { listFolder } from "./read.ts";

/**
 * `file`, or the file beside it whose name differs only in case. macOS and Windows take the two for one, so a second
 * that was made on Linux would collide in a teammate's checkout.
 */
export function findSpelling(root: string, file: string): string {
  const name = path.posix.basename(file);
  const names = listFolder(path.dirname(path.resolve(root, file)));
  const twin = names.includes(name) ? name : names.find((each) => each.toLowerCase() === name.toLowerCase());
  return file.slice(0, -name.length) + (twin ?? name);
}
