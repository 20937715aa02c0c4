import type { FileHistory } from "./file-history.ts";
import type { HistoryFinding, Subject } from "./finding.ts";

/** Judges one file's text, or its absence, against the base. */
export type Detector<MessageId extends string = string> = (
  history: FileHistory,
  text: string | undefined,
) => HistoryFinding<MessageId>[];

/** Something protected that one edit takes out of a file as it stands. */
export interface EditLoss {
  /** The same wherever the same thing stands. */
  key: string;
  /** Whether the base or HEAD has it. Otherwise the agent session that wrote it may take it back. */
  isCommitted: boolean;
  finding: HistoryFinding;
}

/** One comparison with history. The ESLint rule of its name, the hook, `check` and `approve` all go through it. */
export interface HistoryCheck<MessageId extends string = string> {
  /** Without `guardlint/`. */
  rule: string;
  /** Whether it judges this path. It goes by the name alone. */
  covers: (file: string) => boolean;
  /** Whether something that it protects could be lost with this text, in a file that it covers. */
  protects: (text: string) => boolean;
  detect: Detector<MessageId>;
  /** For a check that also protects what is not committed yet. `after` is `undefined` for a deletion. */
  findEditLosses?: (file: string, before: string, after: string | undefined) => EditLoss[];
  messages: Record<MessageId, string>;
  /** A few words that tell a person what they approve. */
  describe: (subject: Subject["subject"]) => string;
}
