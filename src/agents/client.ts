import type { Switch } from "../analysis/harness/off-switch.ts";
import type { Action } from "./actions.ts";
import type { Answer, HookCall, HookEvent, Reply, ToolUse } from "./call.ts";
import type { Payload } from "./payload.ts";

/**
 * All that guardlint knows of one coding client. Every hook call loads these records, so what only `init` and
 * `doctor` need is plain data here, and the code that acts on it lies in `setup`.
 */
export interface Client extends Protocol, Footprint, Setup {
  /** As in `--agent` and the event log. */
  id: string;
  title: string;
}

/** Its payloads and answers. */
interface Protocol {
  isSender: (payload: Payload) => boolean;
  /** Puts its payload into Claude Code's fields, with `mcp__` before an MCP tool's name. The readers below get the result. */
  translate?: (payload: Payload) => Payload;
  /** Any other event passes unjudged. */
  events: Record<HookEvent, ClientEvent>;
  readSender: (payload: Payload) => Sender;
  readActions: (payload: Payload, use: ToolUse) => Action[];
  /** Whether the model gets context that is given before a tool runs. If not, it is held until afterwards. */
  takesContextBeforeTool: boolean;
  /** For a client that may deliver one call twice: a value that only the two deliveries share. */
  getDeliveryKey?: (payload: Payload) => string | undefined;
  /** `event` is missing for a call that was not judged, whose answer is empty. */
  reply: (answer: Answer, event: HookEvent | undefined, payload: Payload) => Reply;
}

interface ClientEvent {
  name: string;
  /** The tools whose calls the client delivers. */
  matcher?: string;
  /** An event that the client sends in place of this one at times. `init` registers both. */
  fallback?: string;
  /** Names that are understood, and that `init` does not register. */
  aliases?: string[];
}

export type Sender = Omit<HookCall, "client" | "event" | "cwd" | "actions"> & {
  cwd: string | undefined;
};

/** Its files, programs and variables. */
interface Footprint {
  /** The file that `init` puts the hooks in. `self-mod` protects it, and the scripts that it calls. */
  settingsFile: string;
  /** The project's other files, or whole folders, that can add hooks or turn them off. They are protected alike. */
  otherSettings: string[];
  home: Home;
  /** The programs that start it. */
  binaries: string[];
  /** The variable in which it names the project's folder. */
  projectVariable?: string;
  /** Files and folders that show that a project uses it. */
  signs: string[];
  /** The instruction file that `memory sync` writes for it. Without one, the file that `instructions` leads to. */
  memoryFile?: string;
}

/** Where the person's own settings lie. */
interface Home {
  /** From the home folder. */
  folder: string;
  /** The variable that moves it, and the way from that variable's folder to the settings. */
  movedBy?: { variable: string; folder: string };
  /** The files in it that can add hooks or turn them off. */
  settings: string[];
  /** The one that `init --user` puts hooks in, for a client that passes over the project's when it starts in a sub-folder. */
  hookFile?: string;
}

/** What `init` and `doctor` need besides. */
interface Setup {
  /** A client has this, or else a `pluginTemplate`. */
  hookFormat?: HookFormat;
  /** For a client without command hooks: the template of `settingsFile`, a plugin that calls the hook. */
  pluginTemplate?: string;
  /** Whether it loads the root's hooks when it is started in a sub-folder. */
  readsParentSettings: boolean;
  /** Whether it starts hooks wherever the agent has gone, so that they must begin from `projectVariable`. */
  hooksFollowAgent?: boolean;
  /** Rules in Claude Code's permission syntax, and where they stand in the settings. */
  denyList?: { path: string[]; rules: string[] };
  offSwitches: OffSwitch[];
  /** The oldest version that is known to work, and what goes wrong before it. */
  minimum?: { version: string; fault: string };
  /** The instruction files that it reads, unless `setting` names others. The first that exists is used, else `create`. */
  instructions: { files: string[]; setting?: string[]; create?: string };
  skillsFolder: string;
  subagents: { folder: string; format: "claude" | "markdown" | "toml"; frontMatter?: string };
  /** What only a person can do before its hooks run. */
  manualStep: string;
  /** Builds the calls that `doctor` sends, as the client spells them. */
  probe: {
    fields: (root: string) => Record<string, unknown>;
    /** The reverse of `translate`. */
    respell?: (payload: Payload) => Payload;
    write: (file: string, text: string) => ToolCall;
    shell: (command: string) => ToolCall;
    /** Where the brief stands in the answer to a session start. */
    briefPath: string[];
  };
}

/** How command hooks are written in a JSON settings file. */
export interface HookFormat {
  /** Top-level keys that the file must have. */
  requiredSettings?: Record<string, unknown>;
  /** What the client's parser accepts beyond plain JSON. With anything else, it drops the whole file. */
  tolerates: ("comments" | "byte order mark")[];
  /** Whether handlers sit in a `hooks` list below each matcher, or carry the matcher themselves. */
  groupsHandlers: boolean;
  createHandler: (command: string, timeoutSeconds: number) => { command: string } & Payload;
}

interface OffSwitch extends Switch {
  /** The project's files that can hold it, the one that wins first. */
  files: string[];
  /** The person's own files, which come last. */
  homeFiles: string[];
}

export interface ToolCall {
  tool_name: string;
  tool_input: Record<string, unknown>;
}
