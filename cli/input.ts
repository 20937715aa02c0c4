import { createReadStream } from "node:fs";
import { GuardlintError } from "../src/platform/errors.ts";
import { getStats } from "../src/platform/files/read.ts";

/** The text that a command is given, in a file or on stdin. */
export async function readInput(file = "-"): Promise<string> {
  const { readDocument, readDocumentStream } = await import("../src/workflow/knowledge/markdown-file.ts");
  // A program that starts us often gives a socket as stdin, which cannot be opened by name.
  if (file !== "-" && file !== "/dev/stdin")
    return getStats(file)?.isFIFO() ? readDocumentStream(createReadStream(file), file) : readDocument(file);
  if (process.stdin.isTTY) throw new GuardlintError("Give the text with --file <path>, or pipe it to stdin.");
  return readDocumentStream(process.stdin, "The text on stdin");
}
