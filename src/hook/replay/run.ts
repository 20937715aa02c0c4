import type { TeamRule } from "../../analysis/team-rules/rule.ts";
import type { ProjectLinter } from "../../lint/project-linter.ts";
import type { Repository } from "../../platform/git/repository.ts";
import type { Config } from "../../project/config/schema.ts";
import type { JudgeOptions } from "../judge.ts";

/** What every step of one replay shares. */
export interface Run extends Pick<JudgeOptions, "env" | "lintService"> {
  repository: Repository;
  config: Config;
  linter: ProjectLinter;
  /** The team's rules that were asked for. */
  rules: TeamRule[];
  /** Whether a rule or guard was asked for. */
  isWanted: (id: string) => boolean;
  /** Why something could not be judged. */
  failures: Set<string>;
}

/** One thing that a rule or guard objects to. */
export interface Objection {
  /** A rule's id, or else a guard's. */
  rule: string;
  outcome: "blocked" | "asked" | "warned";
  /** From the root. A commit's message has none. */
  file?: string;
  line?: number;
  message: string;
}

export const OUTCOMES = { block: "blocked", ask: "asked", warn: "warned" } as const;
