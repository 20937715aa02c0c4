import type { HistoryFinding, Subject } from "../history/finding.ts";
import { quoteArgument } from "../../platform/process/quote.ts";
import { groupBy } from "../../platform/group-by.ts";
import { lazy } from "../../platform/lazy.ts";
import { quoteInvariant, type Invariant } from "./parse.ts";
import type { Tally } from "./tally.ts";

export const RULE = "protect-invariant-comments";

const WAY_FORWARD =
  "If it no longer holds, a person retires it with `guardlint approve {{path}} --invariant {{ticket}} --reason <why>`.";

export const MESSAGES = {
  removed: `This invariant was removed: "{{lost}}". Put the comment back and keep the code true to it. To move it, write it word for word in its new place first. ${WAY_FORWARD}`,
  reworded: `This invariant was reworded. It must read: "{{lost}}". Restore those words, and leave an empty line before any other remark. ${WAY_FORWARD}`,
  reticketed: `This invariant's ticket was changed. It must read: "{{lost}}". Restore the ticket. ${WAY_FORWARD}`,
};

export type InvariantMessageId = keyof typeof MESSAGES;

interface Version {
  text: string;
  tally: Tally;
}

type Range = HistoryFinding["range"];

/** How far below a lost invariant to look for code that is still there. */
const ANCHOR_WINDOW = 2000;

export function toSubject(path: string, { ticket, text }: Invariant): Subject {
  return { rule: RULE, path, subject: { ticket, text } };
}

/** Tells what became of a lost invariant, and points at its successor or else at the code that it stood by. */
export function createLossDescriber(path: string, before: Version, after: Version) {
  const successors = after.tally.invariants
    .filter((invariant) => before.tally.count(invariant) === 0)
    .reverse();
  const byTicket = groupBy(successors, ({ ticket }) => ticket);
  const byText = groupBy(successors, ({ text }) => text);
  const getLines = lazy(() => indexLines(after.text));

  return (lost: Invariant, home: string): HistoryFinding<InvariantMessageId> => {
    const reticketed = byText.get(lost.text)?.pop();
    const reworded = reticketed ? undefined : byTicket.get(lost.ticket)?.pop();
    return {
      ...toSubject(home, lost),
      messageId: reticketed ? "reticketed" : reworded ? "reworded" : "removed",
      data: { lost: quoteInvariant(lost), path: quoteArgument(path), ticket: quoteArgument(lost.ticket) },
      range: (reticketed ?? reworded)?.range ?? findAnchor(before.text, lost, getLines()),
    };
  };
}

/** Where each line first stands, by its trimmed text. */
function indexLines(text: string): Map<string, Range> {
  const lines = new Map<string, Range>();
  for (const { 0: line, index } of text.matchAll(/\S.*/g)) {
    const content = line.trimEnd();
    if (!lines.has(content)) lines.set(content, [index, index + content.length]);
  }
  return lines;
}

function findAnchor(before: string, { range: [start, end] }: Invariant, lines: Map<string, Range>): Range {
  const trailed = before
    .slice(before.lastIndexOf("\n", start) + 1, start)
    .replace(/(?:\/[/*]|#|--)[/*#\s-]*$/, "");
  const below = before
    .slice(end, end + ANCHOR_WINDOW)
    .split("\n")
    .slice(1);
  const anchor = [trailed, ...below]
    .map((line) => line.trim())
    .find((line) => /\p{L}/u.test(line) && lines.has(line));
  return lines.get(anchor ?? "") ?? [0, 0];
}
