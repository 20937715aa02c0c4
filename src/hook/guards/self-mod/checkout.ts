import { existsSync } from "node:fs";
import path from "node:path";
import {
  getAncestors,
  getHomeFolder,
  isInside,
  joinPath,
  resolveLinks,
  toRelative,
} from "../../../platform/files/paths.ts";
import { listFolder, readSource } from "../../../platform/files/read.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { DEFAULT_GLOSSARY } from "../../../project/paths/glossary.ts";
import { isIgnoredByGit } from "../../../agents/shell/git/ask.ts";
import { createGlobMatcher } from "../../../platform/globs.ts";
import { lazy } from "../../../platform/lazy.ts";
import { findGlossaries } from "./glossaries.ts";
import {
  GIT_PLACES,
  INSTALLED_CODE,
  NESTED_PLACES,
  PROJECT_PLACES,
  PROTECTIONS,
  type Protection,
} from "./places.ts";

/** The protected files of one worktree, or of a project that git does not know. Links are the caller's matter. */
export interface Checkout {
  root: string;
  /** A path as this disk compares it. */
  fold: (file: string) => string;
  classify: (file: string) => Protection | undefined;
  /** The protected files and folders that exist at its top and in git's directory. */
  list: () => string[];
  /** The same before `classify` has sifted them, which is the costly part. */
  listCandidates: () => string[];
}

export function openCheckout(
  root: string,
  repository: Repository | undefined,
  getGlobs: () => readonly string[],
): Checkout {
  const ignoreCase = ignoresCase(root);
  const fold = (file: string) => (ignoreCase ? file.toLowerCase() : file).normalize("NFC");
  const getProtectMatcher = lazy(() => createProtectMatcher(getGlobs(), ignoreCase));
  const getHooksPath = lazy(() => repository && findHooksPath(repository));

  function classify(file: string): Protection | undefined {
    if (repository && isInside(fold(repository.commonDir), fold(file))) {
      const inGit = toRelative(fold(repository.commonDir), fold(file));
      return inGit === "" ? PROTECTIONS.gitConfig : GIT_PLACES.find(([pattern]) => pattern.test(inGit))?.[1];
    }
    const hooksPath = getHooksPath();
    if (hooksPath !== undefined && isInside(fold(hooksPath), fold(file))) return PROTECTIONS.hooks;
    if (!isInside(fold(root), fold(file))) return undefined;

    const relative = toRelative(fold(root), fold(file));
    if (/(?:^|\/)node_modules(?:\/|$)/.test(relative))
      return INSTALLED_CODE.test(relative) ? PROTECTIONS.code : undefined;
    for (const [pattern, protection] of PROJECT_PLACES) {
      const at = pattern.exec(relative)?.index;
      if (at !== undefined && !isIgnored(relative.slice(0, at))) return protection;
    }
    if (getProtectMatcher()(relative)) return PROTECTIONS.listed;
    const glossaries = /\.(?:mdx?|mdc|markdown|txt)$/i.test(file) ? getGlossaries(path.dirname(file)) : [];
    return glossaries.includes(fold(file)) ? PROTECTIONS.glossary : undefined;
  }

  function isIgnored(folder: string): boolean {
    return folder !== "" && isIgnoredByGit(root, `${folder}/`);
  }

  const glossariesByFolder = new Map<string, string[]>();
  function getGlossaries(folder: string): string[] {
    const files = glossariesByFolder.get(folder) ?? findGlossaries(root, folder, repository).map(fold);
    glossariesByFolder.set(folder, files);
    return files;
  }

  const listCandidates = lazy(() => {
    const inFolder = (folder: string) => listFolder(folder).map((name) => joinPath(folder, name));
    const gitFolders = repository ? [repository.commonDir, repository.gitDir] : [];
    const candidates = [
      ...inFolder(root).filter((file) => /lint|hook|husky/i.test(path.basename(file))),
      ...[".config", ".husky"].flatMap((name) => inFolder(joinPath(root, name))),
      ...[...NESTED_PLACES, DEFAULT_GLOSSARY].map((file) => joinPath(root, file)),
      ...gitFolders.flatMap((folder) =>
        ["config", "hooks", "guardlint"].map((name) => joinPath(folder, name)),
      ),
      ...gitFolders
        .flatMap((folder) => inFolder(joinPath(folder, "hooks")))
        .filter((file) => !file.endsWith(".sample")),
      getHooksPath() ?? [],
      ...findGlossaries(root, root, repository),
    ];
    return [...new Set(candidates.flat())].filter((file) => existsSync(file));
  });

  return {
    root,
    fold,
    classify,
    listCandidates,
    list: lazy(() => listCandidates().filter((file) => classify(file))),
  };
}

/** Asks the disk, since any system can mount either kind. */
function ignoresCase(root: string): boolean {
  return existsSync(joinPath(root, ".GIT")) || existsSync(joinPath(root, "PACKAGE.JSON"));
}

/** A glob that names a folder covers what is in it, and one that starts with `!` makes an exception. */
function createProtectMatcher(globs: readonly string[], ignoreCase: boolean): (relative: string) => boolean {
  const toMatcher = (list: string[]) => {
    const plain = list.map((glob) => glob.replace(/^!?(?:\.?\/)?/, "").replace(/\/$/, "")).filter(Boolean);
    const isMatch = createGlobMatcher(plain, { ignoreCase });
    return (relative: string) => [...getAncestors(relative)].some((each) => each !== "." && isMatch(each));
  };
  const isIncluded = toMatcher(globs.filter((glob) => !glob.startsWith("!")));
  const isExcepted = toMatcher(globs.filter((glob) => glob.startsWith("!")));
  return (relative) => globs.length > 0 && isIncluded(relative) && !isExcepted(relative);
}

/** The repository's own `core.hooksPath`, unless it names a folder that holds the project too. */
function findHooksPath({ root, commonDir }: Repository): string | undefined {
  const lines = (readSource(joinPath(commonDir, "config")) ?? "").split("\n");
  const value = lines
    .map((line) => /^hookspath *= *"?([^"#;]+)/i.exec(line.trim())?.[1]?.trim())
    .findLast(Boolean);
  const folder = value && resolveLinks(path.resolve(root, value.replace(/^~(?=\/)/, getHomeFolder)));
  return folder && !isInside(folder, root) ? folder : undefined;
}
