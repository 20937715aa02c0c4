import { homedir } from "node:os";
import { existsSync } from "node:fs";
import path from "node:path";
import { getAncestors, isInside, resolveLinks, toRelative } from "../../../platform/files/paths.ts";
import { listFolder, readSource } from "../../../platform/files/read.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { DEFAULT_GLOSSARY } from "../../../project/paths/glossary.ts";
import { isIgnoredByGit } from "../../../agents/shell/git/ask.ts";
import { createGlobMatcher } from "../../../platform/globs.ts";
import { lazy } from "../../../platform/lazy.ts";
import { isFixture, openLayout, type Layout } from "../../../analysis/harness/layout.ts";
import { createGlossaryList } from "./glossaries.ts";
import { createPartFinder } from "./parts.ts";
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
  layout: Layout;
  /** A path as this disk compares it. */
  fold: (file: string) => string;
  classify: (file: string) => Protection | undefined;
  /** The folders that a protected file governs, and the files that use it. The root, for any other file. */
  getReach: (file: string) => string[];
  /** Whether configs and settings in a folder govern the project's work, which those in build output or fixtures do not. */
  isWorkingFolder: (folder: string) => boolean;
  /** The modules and scripts that configs and hooks use, the person's own included. */
  listParts: () => string[];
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
  const layout = openLayout(root);
  const parts = createPartFinder(layout, fold);
  const glossaries = createGlossaryList(layout, repository);

  function classify(file: string): Protection | undefined {
    if (repository && isInside(fold(repository.commonDir), fold(file))) {
      const inGit = toRelative(fold(repository.commonDir), fold(file));
      return inGit === "" ? PROTECTIONS.gitConfig : GIT_PLACES.find(([pattern]) => pattern.test(inGit))?.[1];
    }
    const hooksPath = getHooksPath();
    if (hooksPath !== undefined && isInside(fold(hooksPath), fold(file))) return PROTECTIONS.hooks;
    if (!isInside(fold(root), fold(file))) return classifyPart(file);

    const relative = toRelative(fold(root), fold(file));
    if (/(?:^|\/)node_modules(?:\/|$)/.test(relative))
      return INSTALLED_CODE.test(relative) ? PROTECTIONS.code : undefined;
    const listed = getProtectMatcher()(relative) ? PROTECTIONS.listed : undefined;
    return findPlace(relative)?.protection ?? listed ?? classifyPart(file) ?? classifyGlossary(file);
  }

  function findPlace(relative: string): { protection: Protection; folder: string } | undefined {
    for (const [pattern, protection] of PROJECT_PLACES) {
      const at = pattern.exec(relative)?.index;
      const folder = path.join(root, relative.slice(0, at));
      if (at !== undefined && isWorkingFolder(folder)) return { protection, folder };
    }
    return undefined;
  }

  /** A generated module, such as Nuxt's, comes back with the next build. A person's own hook script does not. */
  function classifyPart(file: string): Protection | undefined {
    const part = parts
      .find(file)
      .find(
        ({ kind, user }) =>
          kind === "hookScript" ||
          (isWorkingFolder(path.dirname(user)) &&
            isInside(root, file) &&
            !isIgnoredByGit(root, toRelative(root, file))),
      );
    return part && PROTECTIONS[part.kind];
  }

  function classifyGlossary(file: string): Protection | undefined {
    const isNamed =
      /\.(?:mdx?|mdc|markdown|txt)$/i.test(file) && glossaries.listFor(file).map(fold).includes(fold(file));
    return isNamed ? PROTECTIONS.glossary : undefined;
  }

  function isWorkingFolder(folder: string): boolean {
    const relative = toRelative(root, folder);
    if (relative === "") return true;
    return isInside(root, folder) && !isFixture(relative) && !isIgnoredByGit(root, `${relative}/`);
  }

  function getReach(file: string): string[] {
    const relative = toRelative(fold(root), fold(file));
    const holder = [...getAncestors(file)].find((folder) => layout.isFile(path.join(folder, "package.json")));
    const places = [
      findPlace(relative)?.folder,
      classifyGlossary(file) && (holder ?? root),
      ...parts.find(file).map(({ user }) => user),
    ].filter((place) => place !== undefined);
    return places.length === 0 || getProtectMatcher()(relative) ? [root] : places;
  }

  const listCandidates = lazy(() => {
    const inFolder = (folder: string) => listFolder(folder).map((name) => path.join(folder, name));
    const gitFolders = repository ? [repository.commonDir, repository.gitDir] : [];
    const candidates = [
      ...inFolder(root).filter((file) => /lint|hook|husky|pre-commit|prek/i.test(path.basename(file))),
      ...[".config", ".husky"].flatMap((name) => inFolder(path.join(root, name))),
      ...[...NESTED_PLACES, DEFAULT_GLOSSARY].map((file) => path.join(root, file)),
      ...gitFolders.flatMap((folder) =>
        ["config", "hooks", "guardlint"].map((name) => path.join(folder, name)),
      ),
      ...gitFolders
        .flatMap((folder) => inFolder(path.join(folder, "hooks")))
        .filter((file) => !file.endsWith(".sample")),
      getHooksPath() ?? [],
      ...glossaries.listKnown(),
    ];
    return [...new Set(candidates.flat())].filter((file) => existsSync(file));
  });

  return {
    root,
    fold,
    layout,
    classify,
    getReach,
    isWorkingFolder,
    listParts: () => parts.list().map(({ file }) => file),
    listCandidates,
    list: lazy(() => listCandidates().filter((file) => classify(file))),
  };
}

/** Asks the disk, since any system can mount either kind. */
function ignoresCase(root: string): boolean {
  return existsSync(path.join(root, ".GIT")) || existsSync(path.join(root, "PACKAGE.JSON"));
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
  const lines = (readSource(path.join(commonDir, "config")) ?? "").split("\n");
  const value = lines
    .map((line) => /^hookspath *= *"?([^"#;]+)/i.exec(line.trim())?.[1]?.trim())
    .findLast(Boolean);
  const folder = value && resolveLinks(path.resolve(root, value.replace(/^~(?=\/)/, homedir)));
  return folder && !isInside(folder, root) ? folder : undefined;
}
