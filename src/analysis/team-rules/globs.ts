import { createGlobMatcher } from "../../platform/globs.ts";
import { createMemo } from "../../platform/memo.ts";
import { widen } from "./named-globs.ts";
import { RULES_FOLDER, type TeamRule } from "./rule.ts";

export interface GlobList {
  includes: (path: string) => boolean;
  excludes: (path: string) => boolean;
}

const lists = createMemo<GlobList>();

/** A list's globs and its `!` exceptions apart. With exceptions alone, it includes everything. */
export function readGlobList(globs: readonly string[], expand: (glob: string) => string[]): GlobList {
  return lists(globs, "", () => {
    const isException = (glob: string) => /^!(?!\()/.test(glob);
    const wanted = globs.filter((glob) => !isException(glob));
    const excepted = globs.filter(isException).map((glob) => glob.slice(1));
    return {
      includes: wanted.length === 0 ? () => true : createGlobMatcher(wanted.flatMap(expand)),
      excludes: excepted.length === 0 ? () => false : createGlobMatcher(excepted.flatMap(expand)),
    };
  });
}

/** Whether a path from the git root is in a list of globs. A folder's name stands for all below it. */
export function matchesPath(globs: readonly string[], path: string): boolean {
  const { includes, excludes } = readGlobList(globs, (written) => {
    const glob = widen(written);
    const fromRoot = glob.replace(/^\.?\/|\/$/g, "") || ".";
    return glob.endsWith("/") || !/[*?]/.test(glob) ? [fromRoot, `${fromRoot}/**`] : [fromRoot];
  });
  return includes(path) && !excludes(path);
}

/** Whether a rule that judges text applies to this path. The rules' own examples break them on purpose. */
export function appliesTo({ files }: TeamRule, path: string): boolean {
  return !path.startsWith(`${RULES_FOLDER}/`) && matchesPath(files, path);
}

/** Whether a folder, by its path from the git root, is one of these or lies below one. `.` is the root alone. */
export function matchesFolder(globs: readonly string[], folder: string): boolean {
  const tidy = (glob: string) => glob.replace(/^\.?\/|\/$/g, "") || ".";
  if (folder === "" || folder === ".") {
    const wanted = globs.filter((glob) => !glob.startsWith("!"));
    const isExcepted = globs.some((glob) => glob.startsWith("!") && tidy(glob.slice(1)) === ".");
    return !isExcepted && (wanted.length === 0 || wanted.some((glob) => [".", "**"].includes(tidy(glob))));
  }
  // No path has an empty name, so `//` matches none.
  const { includes, excludes } = readGlobList(globs, (glob) =>
    tidy(glob) === "." ? ["//"] : [tidy(glob), `${tidy(glob)}/**`],
  );
  return includes(folder) && !excludes(folder);
}

export function matchesBranch(globs: readonly string[], branch: string): boolean {
  const { includes, excludes } = readGlobList(globs, (glob) => [glob.replace(/(?<=^|\/)\*$/, "**")]);
  return includes(branch) && !excludes(branch);
}
