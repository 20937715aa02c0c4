import { createHash } from "node:crypto";
import { appendFileSync } from "node:fs";
import path from "node:path";
import { readSource } from "../src/platform/files/read.ts";
import { makeFolder, writeFile } from "../src/platform/files/write.ts";
import { getWorktreeStatePath, type Repository } from "../src/platform/git/repository.ts";
import { moduleObservers } from "../src/project/typescript/parse.ts";

const watched = new Set<string>();

const toDigest = (text = "") => createHash("sha1").update(text).digest("hex");
const describe = (file: string) => `\n${toDigest(readSource(file))} ${file}`;

/**
 * Changes when a module does that a rule has followed an import into. Only linting shows which those are, so a record
 * keeps them for the next run: this value on its first line, then a digest and a path on each.
 */
export function getImportsFingerprint(repository: Repository): string {
  const record = getWorktreeStatePath(repository, "followed-imports");
  const text = readSource(record) ?? "";
  const [kept = "", ...lines] = text.split("\n");
  const files = lines.map((line) => line.slice(line.indexOf(" ") + 1));
  if (!watched.has(record)) keepAdding(record, new Set(files));

  const now = files.map(describe).join("");
  if (text === kept + now) return kept;
  writeFile(record, toDigest(now) + now);
  return toDigest(now);
}

function keepAdding(record: string, known: Set<string>): void {
  watched.add(record);
  moduleObservers.add((file) => {
    if (known.has(file)) return;
    known.add(file);
    try {
      makeFolder(path.dirname(record));
      appendFileSync(record, describe(file));
    } catch {
      // A read-only git directory must not stop the lint run.
    }
  });
}
