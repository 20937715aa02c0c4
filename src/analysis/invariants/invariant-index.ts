import { toRelative, isInside } from "../../platform/files/paths.ts";
import { decodeSource } from "../../platform/files/read.ts";
import type { LintScope } from "../../project/scope.ts";
import { findFilesWithText } from "../../project/search.ts";
import { getCommitTree } from "../../platform/git/tree.ts";
import { toAbsolute, type FileHistory } from "../history/file-history.ts";
import { createHistoryMemo } from "../history/history-memo.ts";
import { lazy } from "../../platform/lazy.ts";
import { createMemo } from "../../platform/memo.ts";
import { COMMENTED_FILES, hasKnownComments } from "./comments.ts";
import { findTickets, MARKER } from "./parse.ts";
import { tallyInvariants, type Tally } from "./tally.ts";

/** A file that holds the marker. It is parsed when first asked. */
export interface Holder {
  path: string;
  text: string;
  tally: () => Tally;
}

/** The holders in one state of a repository. */
export interface InvariantIndex {
  holders: Holder[];
  find(file: string): Holder | undefined;
  /** The holders that mention this ticket. */
  withTicket(ticket: string): Holder[];
}

const commitIndexes = createMemo<InvariantIndex>();
const currentIndexes = createHistoryMemo<InvariantIndex>();

/** One search for each commit, however many files are linted. */
export function getCommitIndex(root: string, commit: string | undefined): InvariantIndex {
  const tree = getCommitTree(root, commit);
  return commitIndexes(tree, "", () => {
    const files = commit === undefined ? [] : findHolders(root, { kind: "commit", commit });
    tree.preload(files);
    return createIndex(files, (file) => tree.read(file));
  });
}

/** The files as they are being judged, pending writes included. */
export function getCurrentIndex(history: FileHistory): InvariantIndex {
  return currentIndexes(history, ({ repository: { root }, scope, base }) => {
    const pending = [...scope.pending.keys()].filter(
      (file) => hasKnownComments(file) && isInside(root, file),
    );
    const files = new Set([
      ...findHolders(root, scope.subject),
      ...pending.map((file) => toRelative(root, file)),
      // The search passes over a tracked file that an ignore pattern matches.
      ...getCommitIndex(root, base.commit).holders.map((holder) => holder.path),
    ]);
    return createIndex([...files], (file) => scope.view.read(toAbsolute(history, file)));
  });
}

function findHolders(root: string, subject: LintScope["subject"]): string[] {
  return findFilesWithText(root, subject, MARKER, COMMENTED_FILES).filter(hasKnownComments);
}

function createIndex(files: string[], read: (file: string) => Uint8Array | undefined): InvariantIndex {
  const byPath = new Map<string, Holder>();
  const byTicket = new Map<string, Set<Holder>>();
  for (const path of files) {
    const bytes = read(path);
    if (!bytes || byPath.has(path.normalize())) continue;
    const text = decodeSource(bytes);
    const holder = { path, text, tally: lazy(() => tallyInvariants(text, path)) };
    byPath.set(path.normalize(), holder);
    for (const ticket of findTickets(text))
      byTicket.set(ticket, (byTicket.get(ticket) ?? new Set<Holder>()).add(holder));
  }
  return {
    holders: [...byPath.values()],
    find: (file) => byPath.get(file.normalize()),
    withTicket: (ticket) => [...(byTicket.get(ticket) ?? [])],
  };
}
