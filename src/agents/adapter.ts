import type { Action } from "./actions.ts";
import type { HookCall, HookEvent } from "./call.ts";
import type { Payload } from "./payload.ts";

/** Turns one client's payloads into calls, and answers back into its dialect. */
export interface Adapter {
  client: string;
  isSender(payload: Payload): boolean;
  /** By the payload's `hook_event_name`. Any other event passes in silence. */
  events: Readonly<Record<string, HookEvent>>;
  readSession(payload: Payload): Session;
  readActions(payload: Payload, use: ToolUse): Action[];
  /** Whether the model gets context that is given before a tool runs. If not, it is held until afterwards. */
  takesContextBeforeTool: boolean;
  /** For a client that may deliver one call twice: a value that only the two deliveries share. */
  getDeliveryKey?(payload: Payload): string | undefined;
  reply(answer: Answer, event: HookEvent, payload: Payload): Reply;
}

export type Session = Pick<HookCall, "sessionId" | "turnId" | "subagent" | "isResumedTurn"> & {
  cwd: string | undefined;
};

export interface ToolUse {
  cwd: string;
  /** After the tool, the disk holds the result, and nothing is worked out. */
  hasRun: boolean;
}

export type ToolReader = (input: Payload, use: ToolUse) => Action[];

/** What the hook has to say, in no client's terms. A block comes alone. */
export interface Answer {
  block?: string;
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
