import { createTreeView } from "../../project/tree-view.ts";
import { createIndexTree, getCommitTree, type Tree } from "../../platform/git/tree.ts";
import type { LintScope } from "../../project/scope.ts";
import { diskView } from "../../project/view.ts";

/** The state of the files that a check judges. */
export interface State {
  scope: LintScope;
  /** `undefined` for the working tree. */
  tree: Tree | undefined;
}

export function openState(root: string, subject: LintScope["subject"], base: string | undefined): State {
  const tree = openTree(root, subject);
  const view = tree ? createTreeView(root, tree) : diskView;
  return { tree, scope: { view, subject, pending: new Map(), base } };
}

function openTree(root: string, subject: LintScope["subject"]): Tree | undefined {
  if (subject.kind === "commit") return getCommitTree(root, subject.commit);
  return subject.kind === "index" ? createIndexTree(root) : undefined;
}
