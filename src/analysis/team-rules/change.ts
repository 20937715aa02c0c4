// `create` and `with` rules on a repository's real change, as the lint scope sees it, and a person's waivers.
import { createHash } from "node:crypto";
import path from "node:path";
import type { Tree } from "../../platform/git/tree.ts";
import { getLintScope } from "../../project/scope.ts";
import { listApproved } from "../history/approvals.ts";
import type { Subject } from "../history/finding.ts";
import { matchesPath } from "./globs.ts";
import {
  coversPath,
  judgeChange,
  listCompanions,
  type ChangedPath,
  type ChangeFinding,
} from "./judge-paths.ts";
import type { TeamRule } from "./rule.ts";

/** The `rule` of a waiver among the approvals. Its `path` is the rule's file. */
export const WAIVER = "team";

export interface Change {
  root: string;
  baseTree: Tree;
  /** From the root: all that may differ from the base. */
  paths: readonly string[];
}

/** What the `create` and `with` rules among `rules` report, less what a person has waived. */
export function findChangeFindings(rules: readonly TeamRule[], change: Change): ChangeFinding[] {
  return findAll(rules, change).filter((finding) => !isWaived(finding, change.root));
}

/** The waivers that would let this change pass. Each holds for as long as the files that it lists stay as they are. */
export function listWaivers(rules: readonly TeamRule[], change: Change): Subject[] {
  const waivable = rules.filter(({ kind }) => kind === "with");
  return findAll(waivable, change).map((finding) => toWaiver(finding, change.root));
}

function findAll(all: readonly TeamRule[], { root, baseTree, paths }: Change): ChangeFinding[] {
  const rules = all.filter(({ kind }) => kind === "create" || kind === "with");
  const relevant = paths.filter((file) =>
    rules.some(
      (rule) => coversPath(rule, file) || listCompanions(rule).some((globs) => matchesPath(globs, file)),
    ),
  );
  baseTree.preload(relevant);
  const changed = relevant.flatMap((file): ChangedPath[] => {
    const entry = baseTree.find(file);
    const exists = getLintScope().view.stamp(path.join(root, file)) !== undefined;
    if (!entry) return exists ? [{ path: file, status: "added" }] : [];
    if (!exists) return [{ path: file, status: "deleted" }];
    // Git also lists a file that was only touched, and may have changed its line ends.
    const isSame = entry.kind === "file" && toText(baseTree.read(file)) === toText(read(root, file));
    return isSame ? [] : [{ path: file, status: "modified" }];
  });
  return rules.flatMap((rule) => judgeChange(rule, changed));
}

function toWaiver({ rule, paths }: ChangeFinding, root: string): Subject {
  const getDigest = (file: string) => {
    const text = toText(read(root, file))?.replace(/\s+/g, "");
    return text === undefined ? null : createHash("sha256").update(text).digest("hex").slice(0, 16);
  };
  const subject = Object.fromEntries(paths.map((file) => [file.normalize(), getDigest(file)]));
  return { rule: WAIVER, path: rule.file, subject };
}

/** A push may hold less than the working tree did when it was waived. */
function isWaived(finding: ChangeFinding, root: string): boolean {
  const given = listApproved(root, getLintScope().view).filter(
    ({ rule, path: file }) => rule === WAIVER && file === finding.rule.file,
  );
  if (given.length === 0) return false;
  const wanted = Object.entries(toWaiver(finding, root).subject);
  return given.some(({ subject }) => wanted.every(([file, digest]) => subject[file] === digest));
}

function read(root: string, file: string): Uint8Array | undefined {
  return getLintScope().view.read(path.join(root, file));
}

function toText(bytes: Uint8Array | undefined): string | undefined {
  return bytes && Buffer.from(bytes).toString("latin1").replaceAll("\r\n", "\n");
}
