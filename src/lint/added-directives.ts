import type { Linter } from "eslint";
import type { Directive } from "./directives.ts";
import type { LintedText } from "./project-linter.ts";

interface Silencer {
  /** The same for two directives that silence the same rule with the same reach. */
  key: string;
  directive: Directive;
  rule: string | undefined;
}

/**
 * The directives in the texts after a change that silence guardlint, beyond those in the texts before it. They are
 * counted over all the files, so that code can move with its directive.
 */
export function findAddedDirectives(before: LintedText[], after: LintedText[]): Linter.LintMessage[][] {
  const old = new Map<string, string[]>();
  for (const linted of before) {
    for (const { key, surroundings } of listSilencers(linted))
      old.set(key, [...(old.get(key) ?? []), surroundings]);
  }
  const current = after.map(listSilencers);
  const take = (key: string, index: number) => index >= 0 && old.get(key)?.splice(index, 1).length === 1;

  // Those that stand by the same code go first, so that the one left over is the new one.
  return current
    .map((list) =>
      list.filter(({ key, surroundings }) => !take(key, old.get(key)?.indexOf(surroundings) ?? -1)),
    )
    .map((list) => list.filter(({ key }) => !take(key, 0)).map(toFinding));
}

function listSilencers({
  directives,
  suppressed,
  text,
}: LintedText): (Silencer & { surroundings: string })[] {
  const lines = directives.length > 0 ? text.split("\n") : [];
  const hiddenLines = new Set(
    suppressed.filter(({ ruleId }) => ruleId?.startsWith("guardlint/")).map(({ line }) => line),
  );
  const enables = directives.filter(({ type }) => type === "enable");

  return directives.flatMap((directive) => {
    const { type, rules, line, endLine } = directive;
    if (type === "enable") return [];
    const surroundings = lines
      .slice(line - 1, endLine + 1)
      .join("")
      .replace(/\s/g, "");
    const coveredLine = type === "disable-line" ? line : endLine + 1;
    const isOneLine = type === "disable-line" || type === "disable-next-line";
    // A bare one-line directive is usually meant for another plugin. It counts once it hides a finding of ours.
    if (isOneLine && rules.length === 0 && !hiddenLines.has(coveredLine)) return [];

    return (rules.length > 0 ? rules : [undefined]).flatMap((rule) => {
      const silencer = { key: `${isOneLine ? "line" : type} ${rule ?? ""}`, directive, rule, surroundings };
      const isEnded = enables.some(
        (enable) => enable.line >= line && (enable.rules.length === 0 || enable.rules.includes(rule ?? "")),
      );
      // Taking away its `eslint-enable` widens a directive to the rest of the file, so that counts too.
      return type === "disable" && !isEnded
        ? [silencer, { ...silencer, key: `${silencer.key} to the end` }]
        : silencer;
    });
  });
}

function toFinding({ directive: { line, column }, rule }: Silencer): Linter.LintMessage {
  const ruleId = rule?.split(":", 1)[0] ?? null;
  const message = ruleId
    ? `This comment silences ${ruleId}, and only a person may decide that. Fix the finding, or tell the user why it is wrong.`
    : "This comment silences every rule, guardlint's too, and only a person may decide that. Fix the finding. If the comment is meant for another plugin's rule, name that rule in it.";
  return { ruleId, severity: 2, line, column, message };
}
