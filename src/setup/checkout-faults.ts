import path from "node:path";
import { getStats } from "../platform/files/read.ts";
import { listIgnored } from "../platform/git/ignored.ts";
import type { Repository } from "../platform/git/repository.ts";
import { findIgnoredStarter } from "./ignored-glossary.ts";
import { findPushFault } from "./push/managers.ts";
import { loadRecord, RECORD_FILE } from "./record.ts";
import { surveyRepository } from "./survey.ts";

/** What `init` set up and this checkout lacks, as a fresh clone lacks git's hooks. One line each, for the person. */
export async function listCheckoutFaults({ root }: Repository): Promise<string[]> {
  if (!getStats(path.join(root, RECORD_FILE))) return [];
  const push = findPushFault(await surveyRepository(root));
  // Someone who keeps all of guardlint out of git has nobody to share a glossary with.
  const isShared = listIgnored(root, [RECORD_FILE]).length === 0;
  const glossary = isShared ? findIgnoredStarter(root, loadRecord(root)) : undefined;
  return [
    push && `The pre-push check is off: ${push.problem} ${push.remedy}`,
    glossary && `${glossary.problem} ${glossary.remedy}`,
  ].filter((line) => line !== undefined);
}
