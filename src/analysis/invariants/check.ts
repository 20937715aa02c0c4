import type { HistoryCheck } from "../history/check.ts";
import { detectLostInvariants } from "./base-losses.ts";
import { MESSAGES, RULE, type InvariantMessageId } from "./describe-loss.ts";
import { findLostInvariants } from "./edit-losses.ts";
import { hasKnownComments } from "./comments.ts";
import { MARKER, quoteInvariant } from "./parse.ts";

export const invariantCheck: HistoryCheck<InvariantMessageId> = {
  rule: RULE,
  covers: hasKnownComments,
  protects: (text) => text.includes(MARKER),
  detect: detectLostInvariants,
  findEditLosses: findLostInvariants,
  messages: MESSAGES,
  describe: ({ ticket, text }) => quoteInvariant({ ticket: ticket ?? "", text: text ?? "" }),
};
