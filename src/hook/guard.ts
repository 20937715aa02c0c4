import type { Action } from "../agents/actions.ts";
import type { HookCall, HookEvent } from "../agents/call.ts";
import type { LintService } from "../lint/service.ts";
import type { TurnChanges } from "../lint/session/turn-changes.ts";
import type { Repository } from "../platform/git/repository.ts";
import type { Config, GuardMode } from "../project/config/schema.ts";
import type { TargetGroup } from "./targets.ts";

export interface CallContext {
  /** Its `actions` include what each shell command was read into. */
  call: HookCall;
  /** The worktree of the call's `cwd`. A path in an action may lie in another, or in none. */
  repository: Repository | undefined;
  config: Config;
  /** What the call changes in working trees, by worktree. */
  targets: TargetGroup[];
  /** By `Date.now()`: when the hook gives up, so that the client never has to. Long work stops before it. */
  deadline: number;
  /** The hook's own environment, which the agent's command cannot change. */
  env: NodeJS.ProcessEnv;
  lintService: LintService;
}

export interface GuardContext extends CallContext {
  /** At the end of the main agent's turn: what it did to the files that any guard watches. */
  turn: TurnChanges | undefined;
}

/** A guard's answer when it has something to say. To pass, it says nothing. */
export interface Verdict {
  /**
   * `asked` leaves it to the person, as a guard in the mode `ask` does with each block. `error` is a check that could
   * not run. It never blocks, and the person hears of it.
   */
  outcome: "blocked" | "asked" | "warned" | "bypassed" | "error";
  /** Where, why, and what to do instead. Never how to get around the guard. */
  message: string;
  /** Absolute. */
  path?: string;
  rule?: string;
  /** The message is for the person, and the agent must not act on it. */
  isForPerson?: boolean;
  /** It is done, and the guard knows that the person was never asked. So it sends the agent back in the mode `ask` too. */
  isUnasked?: boolean;
}

export type FileTest = (file: string) => boolean;

type Awaitable<T> = T | Promise<T>;

/** Every call loads every guard, so a guard imports what is costly with `import()`, once it knows it is needed. */
export interface Guard {
  id: string;
  /** Judges one action before the tool runs. */
  judge?: (action: Action, context: GuardContext) => Awaitable<Verdict | undefined>;
  /** Sees a whole call, for a guard that weighs actions together or keeps state between calls. */
  on?: Partial<Record<HookEvent, (context: GuardContext) => Awaitable<Verdict[]>>>;
  /** The files, by absolute path, whose changes it wants in `context.turn`. */
  watch?: (context: CallContext) => FileTest;
  /** It is slow or leaves something behind, so it runs after the others, and only for a tool that they let run. */
  runsLast?: boolean;
  /** Earlier guards that know a file better. Where one has objected to it, this one says nothing of it. */
  givesWayTo?: string[];
  /** A line or two for the brief at session start. */
  brief?: (context: GuardContext) => Awaitable<string | undefined>;
}

/** A guard as the project's settings have it. */
export interface ActiveGuard extends Guard {
  mode: Exclude<GuardMode, "off">;
}
