import path from "node:path";
import { toRelative } from "../../platform/files/paths.ts";
import { decodeSource } from "../../platform/files/read.ts";
import type { Tree } from "../../platform/git/tree.ts";
import { createPathMatcher } from "../ledger/patterns.ts";
import type { Workspace } from "../ledger/store.ts";
import { getProjectRelativePaths } from "../../project/roots.ts";
import { isTestFile } from "../../platform/test-files.ts";
import { getTsMorph, parseModule } from "./ts-morph.ts";
import { listOwnExports } from "./exports.ts";
import { createUsageCheck } from "./usage.ts";

/** Files that Expo Router, Next.js and tools load by their place, from the package's root. */
const LOADED_BY_PLACE =
  /^(?:src\/)?(?:(?:app|pages)\/|(?:App|middleware|proxy|instrumentation)\.\w+$)|(?:^|\/)[^/]*\.config\.\w+$/;
/** What they take from such a file. */
const FRAMEWORK_EXPORTS = new Set(
  `default GET HEAD POST PUT PATCH DELETE OPTIONS ErrorBoundary SuspenseFallback unstable_settings loader
  redirectSystemPath generateStaticParams metadata generateMetadata viewport generateViewport dynamic dynamicParams
  revalidate fetchCache runtime preferredRegion maxDuration alt size contentType getServerSideProps getStaticProps
  getStaticPaths config middleware proxy register onRequestError`.split(/\s+/),
);

export interface UnusedExport {
  file: string;
  line: number;
  name: string;
}

export function isScript(file: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(file);
}

/** The exports that the changed files have gained since `base`, and that no production code uses. */
export function findUnusedExports(
  { repository: { root }, config }: Workspace,
  base: Tree,
  files: { all: readonly string[]; changed: readonly string[] },
): UnusedExport[] {
  const changed = files.changed.filter(isProduction);
  if (changed.length === 0) return [];
  base.preload(changed);
  const oldProject = new (getTsMorph().Project)({ useInMemoryFileSystem: true, skipLoadingLibFiles: true });
  const versions = changed.map((file) => {
    const source = parseModule(path.join(root, file));
    const oldSource = oldProject.createSourceFile(file, decodeSource(base.read(file) ?? new Uint8Array()));
    const before = new Set(listOwnExports(oldSource).map(({ name }) => name));
    return { file, before, now: source ? listOwnExports(source) : [] };
  });
  // An export that left one file and came to another has moved, and is not new.
  const left = new Set(
    versions.flatMap(({ before, now }) =>
      [...before].filter((old) => old !== "default" && !now.some(({ name }) => name === old)),
    ),
  );
  const added = versions.flatMap(({ file, before, now }) =>
    now
      .filter(({ name }) => !before.has(name) && !left.has(name))
      .map(({ name, line }) => ({ file, line, name })),
  );
  if (added.length === 0) return [];

  const isEntryPoint = createPathMatcher(config.delegate.entryPoints);
  const isUsed = createUsageCheck({
    files: files.all.filter(isProduction).map((file) => path.join(root, file)),
    isEntry: (file, name) =>
      isEntryPoint(toRelative(root, file)) ||
      (FRAMEWORK_EXPORTS.has(name) && LOADED_BY_PLACE.test(getProjectRelativePaths(file)[0] ?? "")),
  });
  return added.filter(({ file, name }) => !isUsed(path.join(root, file), name));
}

function isProduction(file: string): boolean {
  return isScript(file) && !isTestFile(file) && !/\.(?:d\.[cm]?ts|stories\.\w+)$/.test(file);
}
