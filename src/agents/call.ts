import type { Action } from "./actions.ts";

export type HookEvent = "session-start" | "before-tool" | "after-tool" | "turn-end";

/** One call of the hook, in no client's terms. */
export interface HookCall {
  client: string;
  event: HookEvent;
  sessionId: string;
  /** Tells one turn from the next, where the client does. */
  turnId?: string;
  /** The name of the subagent that made the call, where the client gives it. */
  subagent?: string;
  cwd: string;
  actions: Action[];
  /** Whether the client would put a question to a person before the tool runs. */
  canAsk?: boolean;
  /** At the end of a turn: a hook has already sent the agent back once. */
  isResumedTurn?: boolean;
  /** The client has no end of turn that a hook can block. Each prompt starts the session anew, and the turn is judged after each tool. */
  lacksTurnEnd?: boolean;
}

export interface ToolUse {
  cwd: string;
  /** After the tool, the disk holds the result, and nothing is worked out. */
  hasRun: boolean;
}

/** What the hook has to say, in no client's terms. A block comes alone. */
export interface Answer {
  block?: string;
  /** Why the person must agree before the tool runs. Only for a call that `canAsk`. */
  question?: string;
  /** For the agent. */
  context?: string;
  /** For the person. */
  notice?: string;
}

/** What the hook's process prints, and how it ends. */
export interface Reply {
  exitCode: 0 | 2;
  stdout?: string;
  stderr?: string;
}
