import { Session } from "node:inspector";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { getAncestors, isInside } from "../../platform/files/paths.ts";
import { getStamp, getStats } from "../../platform/files/read.ts";

/** What an install changes, and what configs read without importing it. */
const BESIDE_A_CONFIG = [
  "package-lock.json",
  "pnpm-lock.yaml",
  "yarn.lock",
  "bun.lock",
  "bun.lockb",
  "node_modules/.package-lock.json",
  "node_modules/.modules.yaml",
  "node_modules/.yarn-state.yml",
  "node_modules/.yarn-integrity",
  ".gitignore",
];

/** Node cannot reload a module, so a worker is outdated once a file that its configs came from has changed. */
export function createLoadWatch(root: string) {
  const stamps = new Map<string, string | undefined>();
  let changedWhileLoading = false;

  function watch(file: string, loadStart: number): void {
    if (stamps.has(file)) return;
    stamps.set(file, getStamp(file));
    if ((getStats(file)?.ctimeMs ?? 0) >= loadStart) changedWhileLoading = true;
  }

  return {
    /** Call after configs were loaded, with the time that the loading began. */
    add(configFiles: string[], loadStart: number): void {
      for (const file of [...configFiles, ...listLoadedFiles()]) watch(file, loadStart);
      const folders = configFiles.flatMap((file) => [...getAncestors(path.dirname(file))]);
      for (const folder of [root, ...folders.filter((folder) => isInside(root, folder))])
        for (const name of BESIDE_A_CONFIG) watch(path.join(folder, name), loadStart);
    },
    hasChanged: () => changedWhileLoading || [...stamps].some(([file, stamp]) => getStamp(file) !== stamp),
  };
}

/** The modules in this process that no lock file vouches for. Only the inspector knows the ES modules among them. */
function listLoadedFiles(): string[] {
  const files = Object.keys(createRequire(import.meta.url).cache);
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params: { url } }) => {
    files.push(url.startsWith("file:") ? fileURLToPath(url) : url);
  });
  // In its own thread the inspector answers synchronously.
  session.post("Debugger.enable");
  session.disconnect();
  return files.filter((file) => path.isAbsolute(file) && !file.split(path.sep).includes("node_modules"));
}
