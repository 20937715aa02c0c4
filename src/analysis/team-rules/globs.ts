import { createGlobMatcher } from "../../platform/globs.ts";
import { createMemo } from "../../platform/memo.ts";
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
  const { includes, excludes } = readGlobList(globs, (glob) => {
    const fromRoot = glob.replace(/^\.?\/|\/$/g, "") || ".";
    return glob.endsWith("/") || !/[*?]/.test(glob) ? [fromRoot, `${fromRoot}/**`] : [fromRoot];
  });
  return includes(path) && !excludes(path);
}

/** Whether a rule that judges text applies to this path. The rules' own examples break them on purpose. */
export function appliesTo({ files }: TeamRule, path: string): boolean {
  return !path.startsWith(`${RULES_FOLDER}/`) && matchesPath(files, path);
}
