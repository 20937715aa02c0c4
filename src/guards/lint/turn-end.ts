import { toRelative } from "../../files/paths.ts";
import { mayBeLinted } from "../../lint/candidates.ts";
import { describeTooLarge } from "../../lint/limits.ts";
import type { GuardContext, Verdict } from "../guard.ts";
import { endTurn } from "../turn.ts";
import { judgeChanges } from "./verdicts.ts";

const LEAD =
  "This came in during the turn. Fix it before you finish; if it is not your change, leave it and tell the user.";

/** Checks what no hook could see beforehand, such as the work of `sed -i` or a script. */
export async function checkTurn(context: GuardContext): Promise<Verdict[]> {
  const turn = endTurn(context);
  if (!turn) return [];
  const isLintable = (file: string) => mayBeLinted(file, context.config.lint.extraRules);
  const changes = turn.changes.filter(({ file }) => isLintable(file));
  const skipped = turn.tooLarge.filter(isLintable).map((file): Verdict => {
    const message = describeTooLarge(toRelative(context.repository?.root ?? "", file));
    return { outcome: "error", path: file, message };
  });
  const lead = context.call.isResumedTurn ? "The agent left this in the project." : LEAD;
  return [...(await judgeChanges(changes, context, { isPending: false, lead })), ...skipped];
}
