import type { Answer } from "../agents/call.ts";
import { groupBy } from "../platform/group-by.ts";
import type { Judgement } from "./judge.ts";
import type { Ruling } from "./ruling.ts";

/** Claude Code cuts a hook's text at 10,000 characters. */
const MAX_MESSAGE_LENGTH = 8000;

const HEADINGS: Record<Ruling["outcome"], string> = {
  blocked: "Blocked by guardlint",
  asked: "Question from guardlint",
  warned: "Warning from guardlint",
  bypassed: "Let through by guardlint",
  error: "Not checked by guardlint",
};

/** Sorts what the guards said by who should hear it. The person hears of each check that could not run. */
export function composeAnswer(
  { context: { call }, rulings, configProblem }: Judgement,
  isNews: (error: Ruling) => boolean,
): Answer {
  const getHearer = (ruling: Ruling): keyof Answer | undefined => {
    const { outcome, isForPerson } = ruling;
    if (outcome === "blocked") return "block";
    if (outcome === "asked") return "question";
    if (outcome === "error") return isNews(ruling) ? "notice" : undefined;
    if (isForPerson) return "notice";
    if (outcome !== "warned") return undefined;
    // At the end of a turn, only a block reaches the agent.
    return call.event === "turn-end" ? "notice" : "context";
  };
  const byHearer = groupBy(rulings, getHearer);
  const [block, question, context, notice] = (["block", "question", "context", "notice"] as const).map(
    (hearer) => describeRulings(byHearer.get(hearer) ?? []),
  );
  const configNotice =
    configProblem === undefined || call.event === "after-tool"
      ? undefined
      : `guardlint: ${configProblem} The built-in guards stay on. Until a person fixes it, the default stands in for what cannot be read.`;
  return block === undefined
    ? { question, context, notice: joinMessages(notice, configNotice) }
    : { block: joinMessages(block, context, configNotice), notice };
}

export function joinMessages(...messages: (string | undefined)[]): string | undefined {
  return [...new Set(messages.filter(Boolean))].join("\n\n") || undefined;
}

export function describeRulings(rulings: readonly Ruling[]): string | undefined {
  const texts = new Set(
    rulings.map(({ outcome, guard, message }) => `${HEADINGS[outcome]} (${guard}): ${message}`),
  );
  const shown: string[] = [];
  let length = 0;
  for (const text of texts) {
    length += text.length;
    if (shown.length > 0 && length > MAX_MESSAGE_LENGTH) break;
    shown.push(text);
  }
  return joinMessages(
    ...shown,
    shown.length < texts.size ? `And ${texts.size - shown.length} more.` : undefined,
  );
}
