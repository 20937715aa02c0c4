import path from "node:path";
import { readSource } from "../../platform/files/read.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { git } from "../../platform/git/run.ts";
import type { Fault } from "../fault.ts";
import type { Installation } from "../installation.ts";
import type { Survey } from "../survey.ts";
import type { Steps } from "./steps.ts";

/** One way for a repository to run git hooks. */
export interface HookManager {
  title: string;
  /** What a person should know once it is wired. */
  note?: string;
  isInUse: (survey: Survey) => boolean;
  /** The file that holds the pre-push steps, from the repository's root. */
  getFile: (survey: Survey) => string;
  /** The commands that run before a push, ours and the project's. */
  listCommands: (survey: Survey) => string[];
  install: (installation: Installation, steps: Steps) => void;
  uninstall: (installation: Installation) => void;
  /** Why git would not start this manager before a push from this worktree. */
  findFault: (survey: Survey) => Fault | undefined;
  /** Runs the manager's own installer, where that is safe and the manager is installed. */
  activate?: (survey: Survey) => void;
  /** The installed `check` step as shell arguments, with none of the project's slower steps after it. Or why it would not run. */
  getCheckProbe: (survey: Survey) => string[] | Fault;
}

/** Where git looks for hooks, `core.hooksPath` included. */
export function getHooksFolder({ root }: Repository): string {
  return path.resolve(root, git(root, ["rev-parse", "--git-path", "hooks"]));
}

/** The text of a file from the repository's root, which is empty for an absent one. */
export function readFile({ repository }: Survey, file: string): string {
  return readSource(path.resolve(repository.root, file)) ?? "";
}
