import { createHash, randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { readSource } from "../platform/files/read.ts";
import { filesReadByRules } from "./files.ts";
import { diskView } from "./view.ts";

const savedAtExit = new Set<string>();

/**
 * A value that stays the same until a file that the rules have read, such as a glossary, changes. Which files those
 * are is known only after linting, so `recordFile` lists them for the next run: the value on its first line, then
 * a digest and a path on each. Where there is no such record, the value is new.
 */
export function getInputFingerprint(recordFile: string): string {
  const [kept, ...inputs] = readLines(recordFile);
  let fingerprint = kept;
  const isCurrent = (input: string) => input === describeInput(input.slice(input.indexOf(" ") + 1));
  try {
    // What a long-lived process read before a change is of no more use than the record.
    const outdated = [...filesReadByRules].filter(([file, stamp]) => diskView.stamp(file) !== stamp);
    for (const [file] of outdated) filesReadByRules.delete(file);
    if (fingerprint === undefined || outdated.length > 0 || !inputs.every(isCurrent)) {
      fingerprint = randomUUID();
      mkdirSync(path.dirname(recordFile), { recursive: true });
      writeFileSync(recordFile, `${fingerprint}\n`);
    }
  } catch {
    return randomUUID();
  }
  if (!savedAtExit.has(recordFile))
    process.once("exit", () => {
      saveInputs(recordFile);
    });
  savedAtExit.add(recordFile);
  return fingerprint;
}

function saveInputs(recordFile: string): void {
  try {
    const known = new Set(readLines(recordFile));
    const inputs = [...filesReadByRules].map(([file, stamp]) =>
      diskView.stamp(file) === stamp ? describeInput(file) : `changed ${file}`,
    );
    appendFileSync(recordFile, inputs.flatMap((input) => (known.has(input) ? [] : `${input}\n`)).join(""));
  } catch {
    // ESLint could not have written its cache either.
  }
}

function describeInput(file: string): string {
  if (diskView.stamp(file) === undefined) return `absent ${file}`;
  const content = diskView.read(file) ?? diskView.list(file).join("/");
  return `${createHash("sha1").update(content).digest("hex")} ${file}`;
}

function readLines(file: string): string[] {
  return readSource(file)?.split("\n").filter(Boolean) ?? [];
}
