import type { Linter } from "eslint";
import type { Directive } from "./directives.ts";
import { pairOff } from "./pair-off.ts";
import type { LintedText } from "./project-linter.ts";

/** How much of a line is compared. A bound keeps a one-line file from costing its length squared. */
const CONTEXT = 200;

interface Silencer {
  /** The same for two directives that silence the same rule with the same reach. */
  key: string;
  /** The directive's line and the one after it. */
  surroundings: string;
  directive: Directive;
  rule: string | undefined;
}

/**
 * For each text after a change, the directives that silence guardlint beyond those in the texts before it. They are
 * counted over all the files, so that code can move with its directive.
 */
export function findAddedDirectives(before: LintedText[], after: LintedText[]): Linter.LintMessage[][] {
  const current = after.map(listSilencers);
  // Those that stand by the same code go first, so that the one left over is the new one.
  const unpaired = pairOff(
    before.flatMap(listSilencers),
    current.flat(),
    ({ key, surroundings }) => `${key}\0${surroundings}`,
  );
  const added = new Set(pairOff(...unpaired, ({ key }) => key)[1]);
  return current.map((list) => {
    // A directive with no end counts twice, and is reported once.
    const findings = list.filter((silencer) => added.has(silencer)).map(toFinding);
    return [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()];
  });
}

function listSilencers({ directives, suppressed, text }: LintedText): Silencer[] {
  const lines = directives.length > 0 ? text.split("\n") : [];
  const hiddenLines = new Set(
    suppressed.filter(({ ruleId }) => ruleId?.startsWith("guardlint/")).map(({ line }) => line),
  );
  const lastEnabled = new Map(
    directives
      .filter(({ type }) => type === "enable")
      .flatMap((directive) => getRules(directive).map((rule) => [rule, directive.line] as const)),
  );

  return directives.flatMap((directive) => {
    const { type, rules, line, endLine } = directive;
    if (type === "enable") return [];
    const coveredLine = type === "disable-line" ? line : endLine + 1;
    const isOneLine = type === "disable-line" || type === "disable-next-line";
    // A bare one-line directive is usually meant for another plugin. It counts once it hides a finding of ours.
    if (isOneLine && rules.length === 0 && !hiddenLines.has(coveredLine)) return [];
    const surroundings = [lines[line - 1], lines[endLine]]
      .map((each = "") => each.slice(0, CONTEXT).trim())
      .join("\n");

    return getRules(directive).flatMap((rule) => {
      const silencer = { key: `${isOneLine ? "line" : type} ${rule ?? ""}`, surroundings, directive, rule };
      const isEnded = [rule, undefined].some((each) => (lastEnabled.get(each) ?? 0) >= line);
      // Taking away its `eslint-enable` widens a directive to the rest of the file, so that counts too.
      return type === "disable" && !isEnded
        ? [silencer, { ...silencer, key: `${silencer.key} to the end` }]
        : silencer;
    });
  });
}

/** `undefined` stands for every rule. */
function getRules({ rules }: Directive): (string | undefined)[] {
  return rules.length > 0 ? rules : [undefined];
}

function toFinding({ directive: { line, column }, rule }: Silencer): Linter.LintMessage {
  const ruleId = rule?.split(":", 1)[0] ?? null;
  const message = ruleId
    ? `This comment silences ${ruleId}, and only a person may decide that. Fix the finding, or tell the user why it is wrong.`
    : "This comment silences every rule, guardlint's too, and only a person may decide that. Fix the finding. If the comment is meant for another plugin's rule, name that rule in it.";
  return { ruleId, severity: 2, line, column, message };
}
