import { mkdirSync } from "node:fs";
import path from "node:path";
import { getErrorMessage, GuardlintError } from "../support/errors.ts";
import { lazy, loadPackage } from "../support/lazy.ts";
import { resolveLinks } from "./paths.ts";

const getAtomicWriter = lazy(() => loadPackage("write-file-atomic") as typeof import("write-file-atomic"));

/** Replaces a file in one step, making its folder. An existing file keeps its mode, and a link stays a link. */
export function writeFile(file: string, content: string | Buffer, options: { mode?: number } = {}): void {
  try {
    const target = resolveLinks(file);
    mkdirSync(path.dirname(target), { recursive: true });
    getAtomicWriter().sync(target, content, { ...options });
  } catch (cause) {
    throw new GuardlintError(`Could not write ${file}: ${getErrorMessage(cause)}`, { cause });
  }
}

export function writeJson(file: string, value: unknown): void {
  writeFile(file, `${JSON.stringify(value, null, 2)}\n`);
}
