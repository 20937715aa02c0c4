import { GuardlintError } from "../../platform/errors.ts";

/** From the git root. */
export const RULES_FOLDER = ".guardlint/rules";

export function isRuleFileName(name: string): boolean {
  return /^(?!\.|readme\.md$).*\.md$/i.test(name);
}

/** The kinds that judge one file's text. Each is an ESLint rule. */
export const FILE_KINDS = ["code", "selector", "imports", "text"] as const;

/** `with` and `run` are the two kinds that have `changes`. */
export type RuleKind = (typeof FILE_KINDS)[number] | "create" | "edit" | "read" | "command" | "with" | "run";

/** Regular expressions by the name of a metavariable, without its `$`. */
export type Constraints = Record<string, string[]>;

/** One rule file, as plain data. A key that the file leaves out is empty. */
export interface TeamRule {
  id: string;
  /** From the git root. */
  file: string;
  kind: RuleKind;
  /** What the kind's key holds. For `with` and `run`, that is `changes`. */
  patterns: string[];
  level: "block" | "warn" | "ask";
  message: string;
  source?: string;
  files: string[];
  where: Constraints;
  whereNot: Constraints;
  not: string[];
  inside: string[];
  notInside: string[];
  from: string[];
  fix?: string;
  names: string[];
  allowTypes: boolean;
  cwd: string[];
  branch: string[];
  scripts: boolean;
  with: string[];
  /** For `with`: it stands beside `create`, so only a new file needs the other change. */
  isForNewFiles: boolean;
  run: string[];
  before: "commit" | "push" | "stop";
  examples: Example[];
  /** The line of each key that the file has, of `patterns`, and of `message`. */
  lines: Partial<Record<string, number>>;
}

export interface Example {
  isCorrect: boolean;
  /** With LF line ends. */
  text: string;
  /** The line of its opening fence. */
  line: number;
  language?: string;
  file?: string;
  cwd?: string;
  branch?: string;
}

/** A mistake in a rule file. */
export interface RuleFault {
  file: string;
  line: number;
  cause: string;
}

/** Thrown where only the line is known. `catchFault` adds the file. */
export class RuleError extends GuardlintError {
  readonly line: number;

  constructor(line: number | undefined, cause: string) {
    super(cause);
    this.line = line ?? 1;
  }
}

export function catchFault<T>(file: string, work: () => T): T | RuleFault {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof GuardlintError)) throw error;
    return { file, line: error instanceof RuleError ? error.line : 1, cause: error.message };
  }
}

export function isFault(value: object): value is RuleFault {
  return "cause" in value;
}

export function describeFault({ file, line, cause }: RuleFault): string {
  return `${file}:${line}: ${cause}`;
}

export function judgesText({ kind }: TeamRule): boolean {
  return FILE_KINDS.some((each) => each === kind);
}

/** An id as people type it: also as `team/<id>`, or as the file's name or path. */
export function toRuleId(typed: string): string {
  return typed.replace(/^(?:team|\.guardlint\/rules)\/|\.md$/gi, "").normalize();
}

/** Its name in ESLint and in the event log. */
export function getTeamRuleId({ id }: Pick<TeamRule, "id">): string {
  return `team/${id}`;
}
