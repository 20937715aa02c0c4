import { isLink } from "../../../platform/files/paths.ts";
import { getStats } from "../../../platform/files/read.ts";
import type { FileChange } from "../../../lint/lint-changes.ts";
import { getSessionRecords, readRecord } from "../../../lint/session/state.ts";
import { getTurnRecordName, keepNews } from "../../../lint/session/turn-start.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { isInReach } from "./reach.ts";
import type { Forecast } from "./tool-call.ts";
import { getLintVerdicts } from "./verdicts.ts";

const LEAD =
  "This came in during the turn. Fix it before you finish; if it is not your change, leave it and tell the user.";

/** Checks what no hook could see beforehand, such as the work of `sed -i` or a script. */
export async function checkTurn(context: GuardContext): Promise<Verdict[]> {
  const { turn } = context;
  if (!turn) return [];
  // A link's target is judged where it lies.
  const isLintable = (file: string) => isInReach(file, context) && !isLink(file);
  const changes = turn.changes.filter(({ file }) => isLintable(file));
  if (context.call.lacksTurnEnd && !hasUnlintedChange(changes, context)) return [];
  return getLintVerdicts(changes, context, {
    stage: "turn-end",
    lead: context.call.isResumedTurn ? "The agent left this in the project." : LEAD,
    tooLarge: turn.tooLarge.filter(isLintable),
  });
}

/** Where the turn is judged after each tool, most tools leave nothing that has not been linted. */
function hasUnlintedChange(changes: FileChange[], { repository, call }: GuardContext): boolean {
  if (!repository) return true;
  const session = getSessionRecords(repository, call.sessionId);
  return keepNews(session, "linted", changes, ({ file }) => `${file} ${getStats(file)?.ctimeMs ?? 0}`).some(
    ({ file, text }) =>
      text === undefined ||
      text !== (readRecord(session, getTurnRecordName("edit", file)) as Forecast | undefined)?.text,
  );
}
