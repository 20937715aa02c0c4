import type { Action } from "../agents/actions.ts";
import type { HookCall, HookEvent } from "../agents/call.ts";
import type { Config, GuardId } from "../project/config/schema.ts";
import type { Repository } from "../platform/git/repository.ts";
import type { LintService } from "../lint/service.ts";

export interface GuardContext {
  /** Its `actions` include what each shell command was read into. */
  call: HookCall;
  /** The worktree of the call's `cwd`. A path in an action may lie in another, or in none. */
  repository: Repository | undefined;
  config: Config;
  /** The hook's own environment, which the agent's command cannot change. */
  env: NodeJS.ProcessEnv;
  lintService: LintService;
}

/** A guard's answer when it has something to say. To pass, it says nothing. */
export interface Verdict {
  /** `error` is a check that could not run, and never blocks. */
  outcome: "blocked" | "warned" | "bypassed" | "error";
  /** Where, why, and what to do instead. Never how to get around the guard. */
  message: string;
  /** Absolute. */
  path?: string;
  rule?: string;
  /** The message is for the person, and the agent must not act on it. */
  isForPerson?: boolean;
}

type Answer<T> = T | Promise<T>;

/** Every call loads every guard, so a guard imports what is costly with `import()`, once it knows it is needed. */
export interface Guard {
  id: GuardId;
  /** Judges one action before the tool runs. */
  judge?: (action: Action, context: GuardContext) => Answer<Verdict | undefined>;
  /** Sees a whole call, for a guard that weighs actions together or keeps state between calls. */
  on?: Partial<Record<HookEvent, (context: GuardContext) => Answer<Verdict[]>>>;
  /** A line or two for the brief at session start. */
  brief?: (context: GuardContext) => Answer<string | undefined>;
}
