/** What an agent is about to do, in no client's terms. Paths are absolute, with links not yet resolved. */
export type Action = PathAction | RunAction | ExecAction | LookupAction | ChangeWithinAction | UnreadAction;

interface Origin {
  /** The package.json script whose text asks for this. Without it, the agent asks for it itself. */
  script?: string;
  /** The scripts that led to that one, outermost first. */
  outerScripts?: string[];
}

export type PathAction = WriteAction | DeleteAction | ChmodAction | ReadAction;

interface OnPath extends Origin {
  path: string;
  /** An edit tool, a shell program, or git putting back or removing what it tracks. */
  via: "tool" | "shell" | "git";
  /** Everything below `path` is affected too. */
  recursive?: boolean;
}

export interface WriteAction extends OnPath {
  kind: "write";
  /** The whole file afterwards, where that can be known beforehand. */
  text?: string;
  /** The file is past the size limit, and `text` is left out. */
  isTooLarge?: boolean;
  /** Set for a move, which also comes with a `delete` of this source. */
  movedFrom?: string;
  /** Set for a copy. */
  copiedFrom?: string;
  /** Set for a new link. */
  linkedTo?: string;
  /** A formatter rewrites the file, and keeps its meaning. */
  onlyFormats?: boolean;
  /** For a write by git: the commit that the content comes from. Without it, the index. */
  revision?: string;
}

export interface DeleteAction extends OnPath {
  kind: "delete";
  /** The content lives on elsewhere. The matching `write` is missing when that place cannot be known. */
  isMove?: boolean;
}

export interface ChmodAction extends OnPath {
  kind: "chmod";
}

export interface ReadAction extends OnPath {
  kind: "read";
  /** What the agent gets to see, where that is less than the text: the names of `name=value` lines, or none of it. */
  shows?: "names" | "nothing";
  /** Set for a search that would enter the ignored files below `path`. */
  search?: Search;
}

export interface Search {
  /** Regular expressions. */
  patterns: string[];
  ignoresCase?: boolean;
  /** Globs. With none to include, every file is searched. */
  include: string[];
  exclude: string[];
}

/** A shell command changes something in a folder, and its name cannot be known: `rm .husky/"$HOOK"`. */
interface ChangeWithinAction extends Origin {
  kind: "change-within";
  folder: string;
  /** Any file below it may be deleted or replaced, as by unpacking an archive. */
  recursive?: boolean;
}

/** A whole shell command line. Guards judge the `exec` and path actions that it is read into. */
interface RunAction extends Origin {
  kind: "run";
  command: string;
  cwd: string;
  /** Without it, the command is read as bash. */
  isPowerShell?: boolean;
}

/** One program that a command line starts, with wrappers such as `env`, `npx` and `bash -c` taken off. */
export interface ExecAction extends Origin {
  kind: "exec";
  /** Without its folder: `git` for `/usr/bin/git`. */
  program: string;
  /** After expansion. Any part of one may be `UNKNOWN`. */
  args: string[];
  /** The variables that the command line itself sets for it. */
  env: Record<string, string>;
  cwd: string;
  /** The command changed to a folder that cannot be known, and `cwd` is only where it started. */
  isCwdUnknown?: boolean;
  /** The wrappers that were taken off, outermost first, each as its program and arguments. */
  wrappers?: string[][];
  /** The guardlint commands that `&&` makes it wait for: it starts only if they have passed. */
  requires?: ExecAction[];
  /** The text that a heredoc, a pipe or `<` gives it. Any part may be `UNKNOWN`. Asking may read files. */
  stdin: () => string;
}

/** A web fetch or a documentation tool's call. */
export interface LookupAction extends Origin {
  kind: "lookup";
  /** The URL, library name or query. */
  subjects: string[];
}

/** A command line is past a limit. It cannot be judged, and so is refused. */
interface UnreadAction extends Origin {
  kind: "unread";
  /** Names the limit: "it nests more than 32 commands". */
  reason: string;
}

/** Stands for text that only running the command would tell. Unicode reserves this code point for such use. */
export const UNKNOWN = "\uFFFF";

export function isKnown(text: string): boolean {
  return !text.includes(UNKNOWN);
}
