import { isSample, type ReadFile } from "../project-path.ts";
import { findGeneratedAttribute } from "./attributes.ts";
import { readGeneratedHeader } from "./header.ts";
import { getLockFileWriter } from "./lock-files.ts";

/** What tells that a file is generated. */
export type GeneratedSign =
  | { kind: "lock"; generator: string }
  | { kind: "header"; generator?: string }
  | { kind: "attribute"; attributes: string };

/** `text` is what the file holds before the change, or its start. */
export function findGeneratedSign(
  file: string,
  text: string | undefined,
  read: ReadFile,
): GeneratedSign | undefined {
  if (isSample(file)) return undefined;
  const generator = getLockFileWriter(file);
  if (generator !== undefined) return { kind: "lock", generator };
  const header = readGeneratedHeader(file, text ?? "");
  if (header) return { kind: "header", ...header };
  const attributes = findGeneratedAttribute(file, read);
  return attributes === undefined ? undefined : { kind: "attribute", attributes };
}
