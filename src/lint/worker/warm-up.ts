import path from "node:path";
import { readSource } from "../../platform/files/read.ts";
import { splitNul, tryGit } from "../../platform/git/run.ts";
import type { ProjectLinter } from "../project-linter.ts";

const ROUNDS = 12;
const MAX_SAMPLE_LENGTH = 30_000;

/**
 * Lints a few of the project's own files and drops the results. That loads its config and parser, and has V8
 * compile the code that an edit will run. It yields after each file.
 */
export async function* warmUp(root: string, linter: ProjectLinter): AsyncGenerator<void> {
  const scripts = splitNul(tryGit(root, ["ls-files", "-z", "*.tsx", "*.ts", "*.jsx"]));
  for (let round = 0; round < ROUNDS; round++) {
    const file = path.join(root, scripts[Math.floor((round * scripts.length) / ROUNDS)] ?? "index.ts");
    const text = readSource(file) ?? "";
    if (text.length <= MAX_SAMPLE_LENGTH) await linter.lint(file, text);
    yield;
  }
}
