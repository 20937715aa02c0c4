import path from "node:path";
import { getStats } from "../platform/files/read.ts";
import { listIgnored } from "../platform/git/ignored.ts";
import type { Repository } from "../platform/git/repository.ts";
import type { Verdict } from "../hook/guard.ts";
import { findIgnoredStarter } from "./ignored-glossary.ts";
import { findHookManager, findPushFault } from "./push/managers.ts";
import { addMissingHook, plainHook } from "./push/plain.ts";
import { loadRecord, RECORD_FILE } from "./record.ts";
import { getExecCommand, surveyRepository } from "./survey.ts";

/** Gives a fresh clone its pre-push hook, and names whatever else `init` set up and this checkout lacks. */
export async function completeCheckout({ root }: Repository): Promise<Verdict[]> {
  if (!getStats(path.join(root, RECORD_FILE))) return [];
  const survey = await surveyRepository(root);
  const wasAdded = findHookManager(survey) === plainHook && addMissingHook(survey);
  const push = findPushFault(survey);
  // Someone who keeps all of guardlint out of git has nobody to share a glossary with.
  const isShared = listIgnored(root, [RECORD_FILE]).length === 0;
  const glossary = isShared ? findIgnoredStarter(root, loadRecord(root)) : undefined;
  const faults = [
    push && `The pre-push check is off: ${push.problem} ${push.remedy}`,
    glossary && `${glossary.problem} ${glossary.remedy}`,
  ].flatMap((message): Verdict[] => (message === undefined ? [] : [{ outcome: "error", message }]));
  if (!wasAdded) return faults;
  const message = `This clone had no pre-push hook, so one that runs \`guardlint check\` was added. To run ESLint and the tests there too, run ${getExecCommand(survey, "guardlint init")}.`;
  return [{ outcome: "warned", isForPerson: true, message }, ...faults];
}
