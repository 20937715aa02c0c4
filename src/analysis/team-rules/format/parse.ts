import path from "node:path";
import { getErrorMessage } from "../../../platform/errors.ts";
import { withForwardSlashes } from "../../../platform/globs.ts";
import { compileExpression, getBoundName, METAVARIABLE } from "../expressions.ts";
import { listNames } from "../named-globs.ts";
import { FILE_KINDS, RuleError, type Constraints, type RuleKind, type TeamRule } from "../rule.ts";
import { readBody } from "./body.ts";
import { readList, readMap, splitFrontMatter, type Entry } from "./front-matter.ts";

const KIND_KEYS = [...FILE_KINDS, "create", "edit", "read", "command", "changes"] as const;
const COMMON_KEYS = ["level", "source"];

/** The keys that each kind may have beside the common ones. */
const MODIFIERS: Record<RuleKind, string[]> = {
  code: ["files", "where", "whereNot", "not", "inside", "notInside", "from", "fix"],
  selector: ["files"],
  imports: ["files", "names", "allowTypes"],
  text: ["files"],
  create: [],
  edit: [],
  read: [],
  command: ["where", "whereNot", "not", "cwd", "branch", "scripts"],
  with: ["with"],
  run: ["run", "before"],
};

const ALL_KEYS = [...new Set([...KIND_KEYS, ...COMMON_KEYS, ...Object.values(MODIFIERS).flat()])];
const HAS_GLOBS: RuleKind[] = ["create", "edit", "read", "with", "run"];
const MAX_BYTES = 256 * 1024;

export const RULE_ID = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u;

/** Throws a `RuleError` for each mistake that shows without trying the rule. `file` is from the git root. */
export function parseRule(file: string, source: string): TeamRule {
  const id = getIdOfFile(file);
  if (!RULE_ID.test(id)) throw new RuleError(1, "Its name may hold only letters, digits, `-`, `_` and `.`.");
  if (Buffer.byteLength(source) > MAX_BYTES)
    throw new RuleError(1, `It is larger than ${MAX_BYTES / 1024} KiB.`);
  const {
    entries: written,
    body,
    bodyLine,
  } = splitFrontMatter(
    source
      .replace(/^\uFEFF/, "")
      .replace(/\r\n?/g, "\n")
      .normalize(),
  );
  const entries = indexEntries(written);
  const { kind, key: kindKey } = findKind(entries);
  const { message, examples } = readBody(body, bodyLine);
  if (!message) throw new RuleError(bodyLine, "It has no message. Write one as the first paragraph.");
  for (const mark of ["incorrect", "correct"]) {
    if (!examples.some(({ isCorrect }) => isCorrect === (mark === "correct")))
      throw new RuleError(message.line, `It needs an example in a fence that is marked \`${mark}\`.`);
  }

  const list = (key: string) => readValues(entries.get(key));
  const globs = (key: string) => list(key).map(withForwardSlashes);
  const choose = <T extends string>(key: string, ...choices: [T, ...T[]]) =>
    readChoice(entries.get(key), choices);
  const fix = entries.get("fix");
  const rule: TeamRule = {
    id,
    file,
    kind,
    patterns: HAS_GLOBS.includes(kind) ? globs(kindKey) : list(kindKey),
    level: choose("level", "block", "warn", "ask"),
    message: message.text,
    source:
      list("source")
        .join(", ")
        .replace(/[\s\p{Cc}]+/gu, " ") || undefined,
    files: globs("files"),
    where: readConstraints(entries.get("where")),
    whereNot: readConstraints(entries.get("whereNot")),
    not: list("not"),
    inside: list("inside"),
    notInside: list("notInside"),
    from: list("from"),
    // It takes no list, so brackets are an array.
    fix: fix && (fix.text.trim().startsWith("[") ? fix.text.trim() : list("fix").join("")),
    names: list("names"),
    allowTypes: choose("allowTypes", "false", "true") === "true",
    cwd: globs("cwd"),
    branch: list("branch"),
    scripts: choose("scripts", "false", "true") === "true",
    with: globs("with"),
    isForNewFiles: kind === "with" && kindKey === "create",
    run: list("run"),
    before: choose("before", "stop", "commit", "push"),
    examples,
    lines: {
      ...Object.fromEntries([...entries].map(([key, { line }]) => [key, line])),
      patterns: entries.get(kindKey)?.line,
      message: message.line,
    },
  };
  if (kind === "text") checkExpressions(rule.patterns, rule.lines.patterns);
  if (kind === "code" || kind === "command") checkMetavariables(rule);
  if (kind === "with") checkCompanions(rule);
  return rule;
}

export function getIdOfFile(file: string): string {
  return path.basename(file).replace(/\.md$/i, "").normalize();
}

function indexEntries(entries: Entry[]): Map<string, Entry> {
  const byKey = new Map<string, Entry>();
  for (const entry of entries) {
    const key = ALL_KEYS.find((each) => each.toLowerCase() === entry.key.toLowerCase());
    if (key === undefined)
      throw new RuleError(
        entry.line,
        `\`${entry.key}\` is an unknown key. The keys are ${ALL_KEYS.join(", ")}.`,
      );
    if (byKey.has(key)) throw new RuleError(entry.line, `\`${key}\` stands twice. Give it a list.`);
    byKey.set(key, { ...entry, key });
  }
  return byKey;
}

function findKind(entries: Map<string, Entry>): { kind: RuleKind; key: string } {
  const [key, second] = [...entries.keys()].flatMap((name) => KIND_KEYS.filter((each) => each === name));
  if (key === undefined) throw new RuleError(1, `It needs one of these keys: ${KIND_KEYS.join(", ")}.`);
  if (second)
    throw new RuleError(
      entries.get(second)?.line,
      `A rule has one kind, and this has \`${key}\` and \`${second}\`.`,
    );
  if (key === "changes" && entries.has("with") === entries.has("run"))
    throw new RuleError(entries.get(key)?.line, "`changes` needs either `with` or `run`.");
  const hasCompanion = entries.has("with") && (key === "changes" || key === "create");
  const kind = hasCompanion ? "with" : key === "changes" ? "run" : key;
  const allowed = [...COMMON_KEYS, ...MODIFIERS[kind]];
  const stray = [...entries.values()].find((entry) => entry.key !== key && !allowed.includes(entry.key));
  if (stray)
    throw new RuleError(
      stray.line,
      `\`${stray.key}\` does not go with \`${key}\`, which takes ${allowed.join(", ")}.`,
    );
  return { kind, key };
}

function readValues(entry: Entry | undefined): string[] {
  if (!entry) return [];
  const values = readList(entry.text);
  const isEmpty = values.length === 0 || (entry.key !== "fix" && values.includes(""));
  if (isEmpty) throw new RuleError(entry.line, `\`${entry.key}\` is empty.`);
  return values;
}

/** The first choice is the default. */
function readChoice<T extends string>(entry: Entry | undefined, choices: [T, ...T[]]): T {
  if (!entry) return choices[0];
  const value = readValues(entry).join(", ");
  const choice = choices.find((each) => each === value.toLowerCase());
  if (choice) return choice;
  throw new RuleError(
    entry.line,
    `\`${entry.key}\` is \`${value}\`, and must be one of ${choices.join(", ")}.`,
  );
}

function readConstraints(entry: Entry | undefined): Constraints {
  if (!entry) return {};
  const constraints = readMap(entry.text);
  if (!constraints || Object.values(constraints).some(({ length }) => length === 0))
    throw new RuleError(entry.line, `\`${entry.key}\` must look like { NAME: 'regular expression' }.`);
  checkExpressions(Object.values(constraints).flat(), entry.line);
  return constraints;
}

function checkExpressions(sources: string[], line: number | undefined): void {
  try {
    for (const source of sources) compileExpression(source);
  } catch (error) {
    throw new RuleError(line, `${getErrorMessage(error)}.`);
  }
}

function checkCompanions({ patterns, with: companions, lines }: TeamRule): void {
  const wanted = patterns.filter((glob) => !glob.startsWith("!"));
  const isBound = (name: string) =>
    wanted.length > 0 && wanted.every((glob) => listNames(glob).includes(name));
  const name = companions.flatMap(listNames).find((each) => !isBound(each));
  if (name !== undefined)
    throw new RuleError(
      lines.with,
      `\`with\` names the metavariable $${name}, which not every changed glob binds.`,
    );
}

function checkMetavariables(rule: TeamRule): void {
  const getNames = (...texts: string[]) =>
    (texts.join("\n").match(METAVARIABLE) ?? []).map((each) => getBoundName(each) ?? "_");
  const anywhere = getNames(...rule.patterns, ...rule.not, ...rule.inside, ...rule.notInside);
  const isAlwaysBound = (name: string) =>
    name !== "_" &&
    [rule.patterns, rule.inside].some(
      (patterns) => patterns.length > 0 && patterns.every((pattern) => getNames(pattern).includes(name)),
    );
  const uses: [key: string, names: string[], isBound: (name: string) => boolean][] = [
    ["where", Object.keys(rule.where), (name) => name !== "_" && anywhere.includes(name)],
    ["whereNot", Object.keys(rule.whereNot), (name) => name !== "_" && anywhere.includes(name)],
    ["fix", getNames(rule.fix ?? ""), isAlwaysBound],
    ["message", getNames(rule.message).filter((name) => !["_", "$$$"].includes(name)), isAlwaysBound],
  ];
  for (const [key, names, isBound] of uses) {
    const name = names.find((each) => !isBound(each));
    if (name === undefined) continue;
    const shown = name.startsWith("$") ? name : `$${name}`;
    const hint = key === "message" ? ` To keep it as text, write \\${shown}.` : "";
    const binder = anywhere.includes(name) && name !== "_" ? "not every pattern binds" : "nothing binds";
    throw new RuleError(
      rule.lines[key],
      `The ${key} names the metavariable ${shown}, which ${binder}.${hint}`,
    );
  }
  const hasSeveralRests = rule.patterns.some(
    (each) => getNames(each).filter((name) => name === "$$$").length > 1,
  );
  if (hasSeveralRests && getNames(rule.fix ?? "").includes("$$$"))
    throw new RuleError(
      rule.lines.fix,
      "The pattern has several $$$. Name the one that the fix uses, as in $$$ARGS.",
    );
}
