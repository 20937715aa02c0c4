import type { Linter } from "eslint";
import type { FileChange } from "./lint-changes.ts";

/** A change to judge for a hook, with the caller's settings, since a worker outlives them. */
export interface ReviewRequest {
  /** The worktree, or the working folder outside git. */
  root: string;
  sessionId: string;
  extraRules: readonly string[];
  base: string | undefined;
  /** Before the tool, the change is still to be written. Later the disk holds it. */
  stage: "before-tool" | "after-tool" | "turn-end";
  /** By `Date.now()`: when the hook gives up. */
  deadline: number;
  changes: FileChange[];
  /** Changed files past the size limit. Each that the ESLint config covers is a failure. */
  tooLarge: string[];
}

export interface Review {
  /** `isQuestion` marks the warning of a team rule at the level `ask`. */
  findings: { file: string; finding: Linter.LintMessage; isQuestion?: boolean }[];
  failures: Failure[];
}

/** Something that was not checked. */
export interface Failure {
  /** `config` is ESLint or its config failing to load, and `settings` a fault in guardlint's own. */
  kind: "config" | "settings" | "file" | "size" | "time";
  file?: string;
  reason: string;
}

/** Lints for the hook, in the resident worker where there is one. */
export interface LintService {
  review(request: ReviewRequest): Promise<Review>;
}
