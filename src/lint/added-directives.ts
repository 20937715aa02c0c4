import type { Linter } from "eslint";
import type { Directive } from "./directives.ts";
import { hasLastParsedText } from "./last-parsed.ts";
import type { FileChange, LintedChange } from "./lint-changes.ts";
import { place } from "./new-findings.ts";
import { pairOff } from "./pair-off.ts";
import type { LintedText, ProjectLinter } from "./project-linter.ts";
import type { SettleMoves } from "./turn-moves.ts";

/** How much of a line is compared. A bound keeps a one-line file from costing its length squared. */
const CONTEXT = 200;

const CUT_FIRST = "If you are moving this line, take it out of its old place first.";

interface Silencer {
  /** The same for two directives that silence the same rule with the same reach. */
  key: string;
  line: string;
  /** The directive's line and the one after it. */
  surroundings: string;
  directive: Directive;
  rule: string | undefined;
  /** For a one-line directive, its finding on the line that it silences. The two move together. */
  silenced: Linter.LintMessage | undefined;
}

/** Only a person may silence a rule. Where the author could be one, a reviewer is told. */
type Author = "agent" | "anyone";

/**
 * By file, the directives that silence a guarded rule beyond those in the old texts. They are counted over all the
 * files, so that code can move with its directive.
 */
export async function findAddedDirectives(
  linted: readonly LintedChange[],
  lintOld: ProjectLinter["lint"],
  author: Author,
  settleMoves?: SettleMoves,
): Promise<Map<string, Linter.LintMessage[]>> {
  const old: Silencer[] = [];
  const current = new Map<string, Silencer[]>();
  const candidates: Silencer[] = [];
  for (const { change, after } of linted) {
    const silencers = listSilencers(after);
    if (silencers.length === 0) continue;
    current.set(change.file, silencers);
    const before = await lintOldTexts(change, lintOld);
    old.push(...before.flatMap(listSilencers));
    // ESLint reads no directive in a text that does not parse, so there a line that it had is old.
    const unread = before.filter(({ parsed }) => parsed === "nothing");
    candidates.push(...silencers.filter(({ line }) => !unread.some(({ text }) => text.includes(line))));
  }
  // Those that stand by the same code go first, so that the one left over is the new one.
  const bySurroundings = ({ key, surroundings }: Silencer) => `${key}\0${surroundings}`;
  const [removed, unpaired] = pairOff(old, candidates, bySurroundings);
  for (const { change } of unpaired.length > 0 ? linted : []) {
    if (!current.has(change.file))
      removed.push(...(await lintOldTexts(change, lintOld)).flatMap(listSilencers));
  }
  const added = new Set(pairOff(...pairOff(removed, unpaired, bySurroundings), ({ key }) => key)[1]);
  const movable = linted.flatMap(({ change, after: { text } }) => {
    const silencers = current.get(change.file)?.filter((each) => added.has(each)) ?? [];
    return place({ text, messages: silencers.flatMap(({ silenced }) => silenced ?? []) });
  });
  // Without the turn's moves, the directives stand as they are.
  const settled = await settleMoves?.(movable, async (file, text) => {
    const old = await lintOld(file, text);
    return { ...old, messages: listSilencers(old).flatMap(({ silenced }) => silenced ?? []) };
  }).catch(() => undefined);

  const report = ({ directive, rule, silenced }: Silencer) => {
    const finding = toFinding(directive, rule, author);
    if (!settled || !silenced) return finding;
    if (!settled.has(silenced)) return [];
    // It still stands elsewhere. Until it is cut there, this is a second place where the rule is off.
    const isPastedFirst = settled.get(silenced) !== silenced;
    return isPastedFirst ? { ...finding, message: `${finding.message} ${CUT_FIRST}` } : finding;
  };
  return new Map(
    [...current].map(([file, silencers]) => {
      // A directive with no end counts twice, and is reported once.
      const findings = silencers.filter((each) => added.has(each)).flatMap(report);
      return [file, [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()]];
    }),
  );
}

async function lintOldTexts({ before }: FileChange, lintOld: ProjectLinter["lint"]): Promise<LintedText[]> {
  const linted: LintedText[] = [];
  for (const { file, text } of before)
    if (text.includes("eslint") || hasLastParsedText(file)) linted.push(await lintOld(file, text));
  return linted;
}

function listSilencers({ directives, suppressed, text }: LintedText): Silencer[] {
  const lines = directives.length > 0 ? text.split("\n") : [];
  const hiddenLines = new Set(suppressed.map(({ line }) => line));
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
    // A bare one-line directive is usually meant for another plugin. It counts once it hides a guarded finding.
    if (isOneLine && rules.length === 0 && !hiddenLines.has(coveredLine)) return [];
    const [own = "", next = ""] = [lines[line - 1], lines[endLine]].map((each) =>
      each?.slice(0, CONTEXT).trim(),
    );
    const where = { line: own, surroundings: `${own}\n${next}`, directive };
    const coversCode = isOneLine && /\w/.test(lines[coveredLine - 1] ?? "");

    return getRules(directive).flatMap((rule) => {
      const silenced = coversCode ? toFinding({ line: coveredLine, column: 1 }, rule, "agent") : undefined;
      const silencer = { key: `${isOneLine ? "line" : type} ${rule ?? ""}`, rule, silenced, ...where };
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

function toFinding(
  { line, column }: Pick<Directive, "line" | "column">,
  rule: string | undefined,
  author: Author,
): Linter.LintMessage {
  const ruleId = rule?.split(":", 1)[0] ?? null;
  const finding = { ruleId, messageId: "directive", line, column };
  const silences = `This comment silences ${ruleId ?? "every rule, guardlint's too"}`;
  if (author === "anyone")
    return {
      ...finding,
      severity: 1,
      message: `${silences}. Make sure that a person decided that.`,
    };
  const remedy = ruleId
    ? "Fix the finding, or tell the user why it is wrong."
    : "Fix the finding. If the comment is meant for another plugin's rule, name that rule in it.";
  return { ...finding, severity: 2, message: `${silences}, and only a person may decide that. ${remedy}` };
}
