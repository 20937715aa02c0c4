import type { HookEvent } from "../call.ts";

export interface ToolCall {
  tool_name: string;
  tool_input: Record<string, unknown>;
}

/** A setting that stops a client's hooks. */
interface OffSwitch {
  /** From the project's root and from the home folder, the one that wins first. */
  files: string[];
  /** What the file says of the switch: `true` turns the hooks off, `undefined` leaves it to the next file. */
  read: (text: string) => boolean | undefined;
  name: string;
}

export interface Subagent {
  name: string;
  description: string;
  prompt: string;
  /** The template as it stands, which is in Claude Code's format. */
  source: string;
}

/** All that `init` and `doctor` know of one coding client. */
export interface ClientSetup {
  /** As in `--agent` and the event log. */
  id: string;
  title: string;
  /** Files and folders that show that a project uses it. */
  signs: string[];
  settingsFile: string;
  /** Top-level keys that its settings file must have. */
  requiredSettings?: Record<string, unknown>;
  /** What its parser accepts beyond plain JSON. With anything else, it drops the whole file. */
  tolerates: ("comments" | "byte order mark")[];
  /** Whether it loads the root's hooks when it is started in a sub-folder. */
  readsParentSettings: boolean;
  /** Names the project's folder, for a client that starts hooks wherever the agent has gone. */
  projectVariable?: string;
  events: Record<HookEvent, { name: string; matcher?: string }>;
  /** Whether handlers sit in a `hooks` list below each matcher, or carry the matcher themselves. */
  groupsHandlers: boolean;
  createHandler: (command: string, timeoutSeconds: number) => Record<string, unknown>;
  denyList?: { path: string[]; rules: string[]; refusesCommand: (rule: string, command: string) => boolean };
  offSwitches: OffSwitch[];
  /** The instruction files that it reads. The first that exists is used, else `create`. */
  instructions: { candidates: (settings: unknown) => string[]; create?: string };
  skillsFolder: string;
  subagentFile: (subagent: Subagent) => { file: string; text: string };
  /** What only a person can do before its hooks run. */
  manualStep: string;
  /** Builds the calls that `doctor` sends, as the client spells them. */
  probe: {
    fields: (root: string) => Record<string, unknown>;
    write: (file: string, text: string) => ToolCall;
    shell: (command: string) => ToolCall;
    /** Where the brief stands in the answer to a session start. */
    briefPath: string[];
  };
}
