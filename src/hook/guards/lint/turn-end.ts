import { isLink } from "../../../platform/files/paths.ts";
import { mayBeReviewed } from "../../../lint/candidates.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { getLintVerdicts } from "./verdicts.ts";

const LEAD =
  "This came in during the turn. Fix it before you finish; if it is not your change, leave it and tell the user.";

/** Checks what no hook could see beforehand, such as the work of `sed -i` or a script. */
export async function checkTurn(context: GuardContext): Promise<Verdict[]> {
  const { turn } = context;
  if (!turn) return [];
  // A link's target is judged where it lies.
  const isLintable = (file: string) => mayBeReviewed(file, context.config.lint.extraRules) && !isLink(file);
  const changes = turn.changes.filter(({ file }) => isLintable(file));
  return getLintVerdicts(changes, context, {
    stage: "turn-end",
    lead: context.call.isResumedTurn ? "The agent left this in the project." : LEAD,
    tooLarge: turn.tooLarge.filter(isLintable),
  });
}
