import type { Detector } from "../history/check.ts";

/** One program that applies migrations. */
export interface MigrationTool {
  name: string;
  /** Whether this path could be one of its files. It goes by the name alone. */
  mayOwn: (file: string) => boolean;
  /** What a file, or its absence, does to its migrations. Nothing for a file that is not this tool's. */
  detect: Detector;
  /** The texts for the ids that `detect` reports. */
  messages: Record<string, string>;
  /** A POSIX expression for the setting that lets it apply a migration out of order. */
  lateSetting?: RegExp;
  generated?: GeneratedFiles;
}

/** What only the tool itself may write. */
export interface GeneratedFiles {
  /** The file that marks a folder of migrations, from that folder. */
  marker: string;
  /** Whether this absolute path is such a file. It need not exist. */
  includes: (file: string) => boolean;
  /** Whether a folder that holds this name, or has it, may hold such files. */
  isTypicalName: (name: string) => boolean;
  /** Why an agent may not write `file`, and what to do. `upstream` is the branch that it would rebase on. */
  describeWrite: (file: string, upstream: string) => string;
  /** The same for deleting one that is merged. */
  describeLoss: (file: string, upstream: string) => string;
}
