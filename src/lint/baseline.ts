import { rmSync } from "node:fs";
import { toRelative } from "../platform/files/paths.ts";
import { readSource } from "../platform/files/read.ts";
import { writeFile } from "../platform/files/write.ts";
import { findRepository } from "../platform/git/repository.ts";
import { tryGit } from "../platform/git/run.ts";
import { getLastParsedPath, hasLastParsedText } from "./last-parsed.ts";
import type { FileChange } from "./lint-changes.ts";
import { isUnparsable } from "./new-findings.ts";
import type { LintedText, ProjectLinter } from "./project-linter.ts";

const CONFLICT = /^<{7} /m;

/**
 * What a change is compared with. An edit may leave a file that does not parse, and cannot be judged. The edit that
 * repairs it is then held against the last text that did parse, so that nothing slips in between the two.
 */
export interface Baseline {
  /** Lints the text before a change, or what stands in for it. */
  lint: ProjectLinter["lint"];
  /** Keeps the text before a change that leaves its file unparsable. */
  keep(change: FileChange): Promise<void>;
  /** Call once these changes have been accepted. */
  forgetRepaired(changes: FileChange[]): void;
}

export function createBaseline(lintText: ProjectLinter["lint"]): Baseline {
  const linted: { file: string; text: string; result: LintedText }[] = [];
  const stillBroken = new Set<string>();

  async function lint(file: string, text: string): Promise<LintedText> {
    const known = linted.find((entry) => entry.file === file && entry.text === text);
    if (known) return known.result;
    let result = await lintText(file, text);
    if (isUnparsable(result)) result = await lintText(file, recall(file, text));
    linted.push({ file, text, result });
    return result;
  }

  return {
    lint,
    async keep({ file, before: [old] }) {
      stillBroken.add(file);
      const text = old ? (await lint(old.file, old.text)).text : "";
      try {
        writeFile(getLastParsedPath(file), text);
      } catch {
        // Without the record, the next edit is held against the last commit.
      }
    },
    forgetRepaired(changes) {
      for (const { file } of changes)
        if (!stillBroken.has(file) && hasLastParsedText(file))
          rmSync(getLastParsedPath(file), { force: true });
    },
  };
}

function recall(file: string, brokenText: string): string {
  const kept = readSource(getLastParsedPath(file));
  const root = findRepository(file)?.root;
  if (root === undefined) return kept ?? brokenText;
  const relativePath = toRelative(root, file);
  // Git wrote both sides of a conflict, so neither is new. What was kept before it began no longer tells.
  const isFreshConflict =
    CONFLICT.test(brokenText) &&
    (kept === undefined ||
      (!CONFLICT.test(kept) &&
        tryGit(root, ["--literal-pathspecs", "ls-files", "--unmerged", "--", relativePath])));
  if (isFreshConflict) return brokenText;
  return kept ?? tryGit(root, ["cat-file", "blob", `HEAD:${relativePath}`]) ?? "";
}
