import { createHash } from "node:crypto";
import path from "node:path";
import * as v from "valibot";
import { decodeText } from "../../platform/files/read.ts";
import { parseStored } from "../../platform/files/validated-json.ts";
import { writeJson } from "../../platform/files/write.ts";
import { getSubjectKey, type Subject } from "./finding.ts";
import type { FileHistory } from "./file-history.ts";
import type { FileView } from "../../project/view.ts";
import { getErrorMessage, GuardlintError } from "../../platform/errors.ts";
import { createHistoryMemo } from "./history-memo.ts";

export const APPROVALS_FOLDER = ".guardlint/approvals";
const VERSION = 1;

const approvalSchema = v.object({
  version: v.literal(VERSION),
  rule: v.string(),
  path: v.string(),
  subject: v.record(v.string(), v.nullable(v.string())),
  reason: v.pipe(v.string(), v.trim(), v.nonEmpty("must not be empty")),
  approvedAt: v.string(),
});

interface Approvals {
  /** The subject keys of the approvals that could be read. */
  keys: Set<string>;
  subjects: Subject[];
  /** Why each of the others could not. Those approve nothing. */
  problems: string[];
}

const approvalsMemo = createHistoryMemo<Approvals>();

export function isApproved(history: FileHistory, subject: Subject): boolean {
  const { keys } = approvalsMemo(history, ({ repository, scope }) =>
    readApprovals(repository.root, scope.view),
  );
  return keys.has(getSubjectKey(subject));
}

/** The approved subjects' keys, for a command, which stops at a file that is damaged or from a newer guardlint. */
export function requireApprovals(root: string, view: FileView): ReadonlySet<string> {
  const { keys, problems } = readApprovals(root, view);
  if (problems.length > 0) throw new GuardlintError(problems.join("\n"));
  return keys;
}

export function listApproved(root: string, view: FileView): Subject[] {
  return readApprovals(root, view).subjects;
}

function readApprovals(root: string, view: FileView): Approvals {
  const approvals: Approvals = { keys: new Set(), subjects: [], problems: [] };
  for (const name of view.list(path.join(root, APPROVALS_FOLDER))) {
    const file = `${APPROVALS_FOLDER}/${name}`;
    try {
      const bytes = /^[^.].*\.json$/.test(name) ? view.read(path.join(root, file)) : undefined;
      if (!bytes) continue;
      const subject = parseStored(file, decodeText(bytes, file), approvalSchema, VERSION);
      approvals.keys.add(getSubjectKey(subject));
      approvals.subjects.push(subject);
    } catch (error) {
      approvals.problems.push(getErrorMessage(error));
    }
  }
  return approvals;
}

/** Returns the new file's path from the root. */
export function writeApproval(root: string, { rule, path: file, subject }: Subject, reason: string): string {
  const approval = {
    version: VERSION,
    rule,
    path: file,
    subject,
    reason,
    approvedAt: new Date().toISOString(),
  };
  // Named after its whole content, so that two branches never add different files under one name.
  const hash = createHash("sha256").update(JSON.stringify(approval)).digest("hex").slice(0, 16);
  const name = `${APPROVALS_FOLDER}/${rule}-${hash}.json`;
  writeJson(path.join(root, name), approval);
  return name;
}
