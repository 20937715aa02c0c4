import { createHash, randomUUID } from "node:crypto";
import path from "node:path";
import { mayBeGlossary } from "../src/analysis/glossary/parse.ts";
import { getHistoryFingerprint } from "../src/analysis/history/fingerprint.ts";
import { COMMENTED_FILES } from "../src/analysis/invariants/comments.ts";
import { MARKER } from "../src/analysis/invariants/parse.ts";
import { JOURNAL } from "../src/analysis/migrations/drizzle/paths.ts";
import { MIGRATION_TOOLS } from "../src/analysis/migrations/tools.ts";
import { DEFINES_COLOR } from "../src/analysis/tokens/color.ts";
import { findCommittedTokenFiles } from "../src/analysis/tokens/committed.ts";
import { hasTokenName } from "../src/analysis/tokens/location.ts";
import { GuardlintError } from "../src/platform/errors.ts";
import { readSource } from "../src/platform/files/read.ts";
import { findRepository } from "../src/platform/git/repository.ts";
import { grep, splitNul } from "../src/platform/git/run.ts";
import { memoize } from "../src/platform/lazy.ts";
import { DEFAULT_GLOSSARY } from "../src/project/paths/glossary.ts";
import { MEMORY_STORE } from "../src/project/paths/memory.ts";
import { findFilesWithText } from "../src/project/search.ts";
import { getImportsFingerprint } from "./followed-imports.ts";

/** A kind of file that the rules read beside the linted one. An option may name any path, so its content tells. */
interface Input {
  /** Git's patterns for the paths, and texts of which such a file holds one. */
  globs: string[];
  holds: string[];
  /** What matters of it, so that an ordinary edit does not empty the cache. All of it by default. */
  getPart?: (text: string, file: string) => string;
}

const getLines = (text: string, matters: (line: string) => boolean) =>
  text.split("\n").filter(matters).join("\n");

const MARKERS = MIGRATION_TOOLS.flatMap(({ generated }) => generated?.marker ?? []);
const TOOL_PACKAGES = MIGRATION_TOOLS.map(({ name }) => `"${name.toLowerCase()}":`);

const INPUTS: Input[] = [
  {
    globs: ["*.md", "*.mdx", "*.markdown"],
    holds: ["|"],
    getPart: (text) => (mayBeGlossary(text) ? text : ""),
  },
  {
    globs: ["*.[jt]s", "*.[cm][jt]s", "*.json", "*.tokens", "*css", "*.less"],
    holds: ["#", "rgb", "hsl", "oklch", "%;"],
    getPart: (text, file) => (hasTokenName(file) ? text : getLines(text, (line) => DEFINES_COLOR.test(line))),
  },
  {
    globs: COMMENTED_FILES,
    holds: [MARKER],
    getPart: (text) => getLines(text, (line) => line.includes(MARKER)),
  },
  { globs: [":(glob)**/app.json", ":(glob)**/app.config.*", `*${JOURNAL}`], holds: [""] },
  // A migration is judged by its neighbours' names, and by the files and packages that tell which tool it belongs to.
  {
    globs: ["*.sql", ":(icase)*migrat*", ...MARKERS.map((marker) => `*${marker}`)],
    holds: [""],
    getPart: (text, file) =>
      text !== "" &&
      (MARKERS.some((marker) => file.endsWith(marker)) || MIGRATION_TOOLS.some(({ mayOwn }) => mayOwn(file)))
        ? file
        : "",
  },
  {
    globs: [":(glob)**/package.json"],
    holds: TOOL_PACKAGES,
    getPart: (text) => TOOL_PACKAGES.filter((name) => text.includes(name)).join(),
  },
];

/** Once for a process, since ESLint asks for each of its configs. Paths are from `root`. */
const findInputs = memoize((root) => {
  const source = findRepository(root) ? "--untracked" : "--no-index";
  return INPUTS.flatMap(({ globs, holds, getPart = (text) => text }) => {
    const options = [
      "-lzIF",
      "--no-color",
      "--no-recurse-submodules",
      ...holds.flatMap((text) => ["-e", text]),
    ];
    const found = grep(root, [source, ...options, "--", ...globs, ":(glob,exclude)**/node_modules/**"]);
    return splitNul(found).map((file) => ({ file, getPart }));
  });
});

const findLateSettings = memoize((root) => {
  const settings = MIGRATION_TOOLS.flatMap(({ lateSetting }) => lateSetting?.source ?? []);
  return findFilesWithText(root, { kind: "working-tree" }, new RegExp(settings.join("|")), []);
});

function getFingerprint(folder: string): string {
  const repository = findRepository(folder);
  const root = repository?.root ?? folder;
  const found = findInputs(root).flatMap(({ file, getPart }) => {
    const part = getPart(readSource(path.join(root, file)) ?? "", file);
    return part === "" ? [] : [file, part];
  });
  // Git may ignore these.
  const fixed = [root, folder].flatMap((at) =>
    [DEFAULT_GLOSSARY, MEMORY_STORE].map((file) => readSource(path.join(at, file))),
  );
  const history = repository && [
    getHistoryFingerprint(repository),
    findLateSettings(root),
    getImportsFingerprint(repository),
    findCommittedTokenFiles(path.join(root, "package.json")).map((file) => path.relative(root, file)),
  ];
  return createHash("sha1")
    .update(JSON.stringify([found, fixed, history]))
    .digest("hex");
}

/**
 * `eslint --cache` lints a file again only when it or its config changes, and our rules read other files and git.
 * So the presets carry this in `settings`. ESLint serializes them only for the cache, so other runs pay nothing.
 */
export const cacheKey = {
  toJSON(): string {
    try {
      return getFingerprint(process.cwd());
    } catch (error) {
      // Without git the inputs are unknown, and no cached result can be trusted.
      if (error instanceof GuardlintError) return randomUUID();
      throw error;
    }
  },
};
