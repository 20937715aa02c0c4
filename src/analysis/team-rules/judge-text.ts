// The four kinds of rule that judge one file's text.
import path from "node:path";
import { getErrorMessage, GuardlintError } from "../../platform/errors.ts";
import { toRelative } from "../../platform/files/paths.ts";
import { parseScript, type Script } from "../../project/typescript/parse.ts";
import { readPattern } from "./code/pattern.ts";
import { findCode } from "./finders/code.ts";
import { findImports } from "./finders/imports.ts";
import { findSelected, readSelector } from "./finders/selector.ts";
import { findText } from "./finders/text.ts";
import { appliesTo } from "./globs.ts";
import { atLine, prove, type Trial } from "./proof.ts";
import type { Example, RuleFault, TeamRule } from "./rule.ts";
import type { Finding, ScriptSource, Source } from "./source.ts";

const SCRIPT_FINDERS: Partial<Record<string, (rule: TeamRule, source: ScriptSource) => Finding[]>> = {
  code: findCode,
  selector: findSelected,
  imports: findImports,
};

/**
 * What a rule reports in a file, in order. A rule that fails its examples reports nothing: `proveTextRule` says why.
 * Throws a `GuardlintError` when it runs out of time.
 */
export function judgeText(rule: TeamRule, source: Source): Finding[] {
  if (!appliesTo(rule, toRelative(source.root, source.file))) return [];
  const isProven = () => proveTextRule(rule, source.root).length === 0;
  try {
    // Trying the examples only once there is something to report keeps hundreds of rules cheap.
    const findings = find(rule, source);
    return findings.length > 0 && isProven() ? findings.sort((a, b) => a.range[0] - b.range[0]) : [];
  } catch (error) {
    if (isProven()) throw error;
    return [];
  }
}

export function proveTextRule(rule: TeamRule, root: string): RuleFault[] {
  return prove(
    rule,
    () => {
      readPatterns(rule);
    },
    (example) => [tryExample(rule, root, example)],
  );
}

function find(rule: TeamRule, source: Source): Finding[] {
  if (rule.kind === "text") return findText(rule, source);
  return isScriptSource(source) ? (SCRIPT_FINDERS[rule.kind]?.(rule, source) ?? []) : [];
}

function isScriptSource(source: Source): source is ScriptSource {
  return source.script !== undefined;
}

function readPatterns(rule: TeamRule): void {
  if (rule.kind === "selector") atLine(rule.lines.patterns, () => rule.patterns.map(readSelector));
  if (rule.kind !== "code") return;
  for (const key of ["patterns", "not", "inside", "notInside"] as const)
    atLine(rule.lines[key], () => rule[key].map(readPattern));
  const { fix } = rule;
  if (fix) atLine(rule.lines.fix, () => readPattern(fix));
}

function tryExample(rule: TeamRule, root: string, example: Example): Trial {
  const isScript = rule.kind !== "text";
  const name = example.file ?? `example.${isScript ? "ts" : (example.language ?? "txt")}`;
  if (example.file === undefined && !appliesTo(rule, name))
    throw new GuardlintError(
      "The rule has `files`, so this example needs a path: add file=<path> after its mark.",
    );
  if (!appliesTo(rule, name))
    return { offset: 0, isReported: false, hint: `${name} is not among its files.` };
  const file = path.join(root, name);
  const script = isScript ? parseExample(file, example.text) : undefined;
  return { offset: 0, isReported: find(rule, { root, file, text: example.text, script }).length > 0 };
}

function parseExample(file: string, text: string): Script {
  try {
    return parseScript(`${file}.tsx`, text);
  } catch (error) {
    try {
      return parseScript(`${file}.ts`, text);
    } catch {
      throw new GuardlintError(`This example does not parse: ${getErrorMessage(error)}`);
    }
  }
}
