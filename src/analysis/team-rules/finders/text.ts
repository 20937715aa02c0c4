import { compileExpression, renderMessage, withTimeLimit } from "../expressions.ts";
import type { TeamRule } from "../rule.ts";
import type { Finding, Source } from "../source.ts";

/** `^` and `$` hold at each line. A named group fills the metavariable of its name in the message. */
export function findText(rule: TeamRule, { text }: Source): Finding[] {
  const { plain, toOffset } = simplify(text);
  const matches = withTimeLimit(rule, () =>
    rule.patterns.flatMap((source) => [...plain.matchAll(compileExpression(source, "gm"))]),
  );
  return matches.map(({ index, 0: found, groups }) => ({
    range: [toOffset(index), toOffset(index + found.length)],
    message: renderMessage(rule, (name) => groups?.[name]),
  }));
}

/** The text with LF line ends and Korean in whole syllables, and the way back from an offset in it. */
function simplify(text: string): { plain: string; toOffset: (offset: number) => number } {
  // Where each shortened piece ends in the plain text, and how much has been lost up to there.
  const shifts: { end: number; lost: number }[] = [];
  const plain = text.replace(
    /\r\n?|[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?/g,
    (piece, start: number) => {
      const lost = (shifts.at(-1)?.lost ?? 0) + piece.length - 1;
      shifts.push({ end: start + piece.length - lost, lost });
      return piece.startsWith("\r") ? "\n" : piece.normalize();
    },
  );
  return { plain, toOffset: (offset) => offset + (shifts.findLast(({ end }) => end <= offset)?.lost ?? 0) };
}
