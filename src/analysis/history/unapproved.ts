import { isApproved } from "./approvals.ts";
import { decodeSource } from "../../platform/files/read.ts";
import { createTreeView } from "../../project/tree-view.ts";
import { getCommitTree } from "../../platform/git/tree.ts";
import { createMemo } from "../../platform/memo.ts";
import type { Detector } from "./check.ts";
import { getSubjectKey, type HistoryFinding } from "./finding.ts";
import { toAbsolute, type FileHistory } from "./file-history.ts";

const sideScopes = createMemo<FileHistory["scope"]>();

/** What `detect` finds, less what a person approved and what the other side of a merge or rebase brought. */
export function findUnapproved<MessageId extends string>(
  detect: Detector<MessageId>,
  history: FileHistory,
  text: string | undefined,
): HistoryFinding<MessageId>[] {
  return findOwn(detect, history, text).filter((finding) => !isApproved(history, finding));
}

/** What `detect` finds, approved or not, that did not come from the other side of a merge or rebase. */
export function findOwn<MessageId extends string>(
  detect: Detector<MessageId>,
  history: FileHistory,
  text: string | undefined,
): HistoryFinding<MessageId>[] {
  const findings = detect(history, text);
  if (findings.length === 0) return findings;
  const brought = new Set(
    history.base.otherSides.flatMap((side) => detectAt(side, detect, history)).map(getSubjectKey),
  );
  return findings.filter((finding) => !brought.has(getSubjectKey(finding)));
}

function detectAt(commit: string, detect: Detector, history: FileHistory): HistoryFinding[] {
  const { root } = history.repository;
  const scope = sideScopes(history.base, commit, () => ({
    view: createTreeView(root, getCommitTree(root, commit)),
    subject: { kind: "commit", commit },
    pending: new Map(),
    base: history.scope.base,
  }));
  const bytes = scope.view.read(toAbsolute(history, history.path));
  return detect({ ...history, scope }, bytes && decodeSource(bytes));
}
