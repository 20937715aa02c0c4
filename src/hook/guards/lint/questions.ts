// The findings of team rules at the level `ask`. The hook never hears the answer: a write that lands was allowed.
import { PROBE_SESSION_ID } from "../../../agents/probe.ts";
import { pairOff } from "../../../lint/pair-off.ts";
import type { Review, ReviewRequest } from "../../../lint/service.ts";
import { getSessionRecords, readRecord, removeRecord, writeRecord } from "../../../lint/session/state.ts";
import { getStamp } from "../../../platform/files/read.ts";
import type { GuardContext } from "../../guard.ts";

const RECORD = "asked-findings.json";

interface Question {
  file: string;
  ruleId: string | null;
  /** The file's stamp when it was asked. */
  stamp?: string;
}

/** Notes what the person is about to be asked. After the write, leaves out what they allowed. */
export function settleQuestions(
  { findings }: Review,
  { stage, changes }: ReviewRequest,
  { repository, call }: GuardContext,
): Review["findings"] {
  if (!repository || call.sessionId === PROBE_SESSION_ID) return findings;
  const session = getSessionRecords(repository, call.sessionId);
  const noted = (readRecord(session, RECORD) as Question[] | undefined) ?? [];
  const wasWritten = ({ file, stamp }: Question) => getStamp(file) !== stamp;
  const open = findings.flatMap((found) =>
    found.isQuestion ? { file: found.file, ruleId: found.finding.ruleId, found } : [],
  );

  if (stage === "before-tool") {
    // A file that is still as it was when the agent comes to it again was refused its write.
    const kept = noted.filter((each) => wasWritten(each) || !changes.some(({ file }) => file === each.file));
    const isPut = call.canAsk && findings.every(({ finding }) => finding.severity < 2);
    const asked = isPut ? open.map(({ file, ruleId }) => ({ file, ruleId, stamp: getStamp(file) })) : [];
    if (asked.length > 0 || kept.length < noted.length) writeRecord(session, RECORD, [...kept, ...asked]);
    return findings;
  }

  if (stage === "turn-end" && !call.lacksTurnEnd && noted.length > 0) removeRecord(session, RECORD);
  const inPlace = pairOff<Question>(noted.filter(wasWritten), open, (each) => `${each.ruleId} ${each.file}`);
  // The code may have moved to another file since.
  const [, unasked] = stage === "turn-end" ? pairOff(...inPlace, ({ ruleId }) => ruleId ?? "") : inPlace;
  const allowed = new Set(open.flatMap((each) => (unasked.includes(each) ? [] : each.found)));
  return findings.filter((found) => !allowed.has(found));
}
