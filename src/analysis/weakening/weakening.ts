import type { ReadFile } from "../project-path.ts";

/** One way in which a change lowers the bar. */
export interface Weakening {
  kind: "skip" | "only" | "nocheck" | "strictness" | "rule" | "coverage" | "script";
  /** Tells it from the others of its kind in a file, and stays the same while the file changes around it. */
  subject: string;
  /** What the change does, to follow "This change": `skips "adds up"`. */
  what: string;
  line?: number;
  /** Set where it came with code that is new to the file, and so may have moved here: text that its source holds. */
  trace?: string;
}

export interface Edit {
  /** From the repository's root. */
  file: string;
  before: string;
  after: string;
  read: ReadFile;
}
