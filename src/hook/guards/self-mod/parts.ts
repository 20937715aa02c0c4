import { existsSync } from "node:fs";
import path from "node:path";
import { listHomeSettings, PROJECT_SETTINGS } from "../../../agents/clients/index.ts";
import type { Layout } from "../../../analysis/harness/layout.ts";
import { listConfigModules, listEslintConfigs, listHookScripts } from "../../../analysis/harness/parts.ts";
import { getAncestors, isInside, resolveLinks } from "../../../platform/files/paths.ts";
import { lazy, memoize } from "../../../platform/lazy.ts";

/** A file that an ESLint config imports, or that a client's hook runs. */
export interface Part {
  file: string;
  kind: "lintModule" | "hookScript";
  /** The config or settings file that uses it. */
  user: string;
}

/** Other files are not looked up, so that a write to a log or a page costs nothing. */
const CODE_FILE =
  /(?:\.(?:[cm]?[jt]sx?|json|(?:ba|z|fi)?sh|py|rb|pl|php|go|lua|ps1|cmd|bat)|[\\/][^.\\/]+)$/i;

export function createPartFinder(layout: Layout, fold: (file: string) => string) {
  const { root } = layout;
  const toParts = (kind: Part["kind"], user: string, files: string[]): Part[] =>
    files.flatMap((file) =>
      [...new Set([file, resolveLinks(file)])].map((form) => ({ file: fold(form), kind, user })),
    );
  const getScripts = (settings: string, folder: string) =>
    toParts("hookScript", settings, listHookScripts(settings, folder, layout));

  const getPartsOf = memoize((folder) => [
    ...listEslintConfigs(folder, layout).flatMap((config) =>
      toParts("lintModule", config, listConfigModules(config, layout)),
    ),
    ...PROJECT_SETTINGS.filter((file) => layout.list(folder).includes(file.split("/")[0] ?? "")).flatMap(
      (file) => getScripts(path.join(folder, file), folder),
    ),
  ]);
  const list = lazy(() => [
    ...layout.getFolders().flatMap(getPartsOf),
    ...listHomeSettings().flatMap((file) => getScripts(file, root)),
  ]);

  /** Each use of a file. One that does not exist yet is part of nothing. */
  function find(file: string): Part[] {
    if (!CODE_FILE.test(file) || !existsSync(file)) return [];
    const above = [...getAncestors(path.dirname(file))].filter((folder) => isInside(root, folder));
    const folded = fold(file);
    return [...list(), ...above.flatMap(getPartsOf)].filter((part) => part.file === folded);
  }

  return { find, list };
}
