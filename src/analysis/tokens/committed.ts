import path from "node:path";
import { GuardlintError } from "../../platform/errors.ts";
import { getCommitTree, type Tree } from "../../platform/git/tree.ts";
import { createMemo } from "../../platform/memo.ts";
import { getFileHistory } from "../history/file-history.ts";
import { DEFINES_COLOR } from "./color.ts";
import { hasTokenName } from "./location.ts";

const byTree = createMemo<string[]>();

/**
 * The token files that a team keeps in any folder of the repository around a file: named like one, and committed with
 * colours in them. The name alone would let any new `colors.ts` past the rule, and takes in `auth/tokens.ts`.
 */
export function findCommittedTokenFiles(file: string): string[] {
  try {
    const history = getFileHistory(file);
    if (!history) return [];
    const tree = getCommitTree(history.repository.root, history.base.head?.oid);
    // From the file, since it may be reached through a link.
    const root = path.resolve(file, "../".repeat(history.path.split("/").length));
    return byTree(tree, "", () => search(tree)).map((found) => path.join(root, found));
  } catch (error) {
    // The history rules report a git that cannot answer.
    if (error instanceof GuardlintError) return [];
    throw error;
  }
}

function search(tree: Tree): string[] {
  const named = tree
    .entries()
    .map((entry) => entry.path)
    .filter(hasTokenName);
  tree.preload(named);
  return named.filter((file) => DEFINES_COLOR.test(String(tree.read(file))));
}
