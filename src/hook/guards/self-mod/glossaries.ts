import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Layout } from "../../../analysis/harness/layout.ts";
import { listConfigModules, listEslintConfigs } from "../../../analysis/harness/parts.ts";
import { getAncestors, isInside, toRelative } from "../../../platform/files/paths.ts";
import { getStamp } from "../../../platform/files/read.ts";
import { getWorktreeStatePath, type Repository } from "../../../platform/git/repository.ts";
import { lazy, loadPackage } from "../../../platform/lazy.ts";

interface GlossaryRecord {
  glossaries: string[];
  /** By config, the state of its files when it was loaded. */
  loaded: Record<string, string>;
}

const LOAD_TIMEOUT_MS = 10_000;
const SPEAKS_OF_TERMS = /\bglossary["']?\s*[:,}]|\|\s*(?:banned|forbidden|avoid|금지|금칙)/i;

/** Prints each `glossary` option of a config. It has a process of its own, since a config may print, hang or exit. */
const PRINT_OPTIONS = `
const file = process.argv[1];
const load = /ts$/.test(file)
  ? require("module").createRequire(file)("jiti").createJiti(file).import(file)
  : import(require("url").pathToFileURL(file));
load.then(async (loaded) => {
  const rules = [await (loaded.default ?? loaded)].flat(Infinity).flatMap((block) => Object.entries(block?.rules ?? {}));
  const names = rules.flatMap(([id, setting]) => (id.endsWith("/no-banned-terms") && setting?.[1]?.glossary) || []);
  require("fs").writeSync(3, JSON.stringify(names));
  process.exit();
});`;

/** The glossaries that the ESLint configs name. A config is loaded once, and again when it has changed. */
export function createGlossaryList(layout: Layout, repository: Repository | undefined) {
  const { root } = layout;
  const recordFile = repository && getWorktreeStatePath(repository, "rule-inputs.json");
  const getRecord = lazy((): GlossaryRecord => ({
    glossaries: [],
    loaded: {},
    ...(recordFile && layout.readJson(recordFile)),
  }));
  const getConfigs = lazy(() =>
    layout
      .getFolders()
      .flatMap((folder) => listEslintConfigs(folder, layout))
      .map((config) => ({ config, files: [config, ...listConfigModules(config, layout)] })),
  );
  const tried = new Set<string>();

  function load(config: string, state: string): void {
    tried.add(config);
    // A fresh worktree has no packages yet, so its config cannot load. The main checkout's copy can.
    const twin = path.join(repository?.mainRoot ?? root, toRelative(root, config));
    const names = readOptions(config) ?? (twin === config ? undefined : readOptions(twin));
    if (!names) return;
    // The option resolves from each linted file's own package, and from those above it.
    const bases = layout
      .getFolders()
      .filter((folder) => folder === root || layout.isFile(path.join(folder, "package.json")));
    const record = getRecord();
    const named = names.flatMap((name) => bases.map((base) => path.resolve(base, name)));
    record.glossaries = [...new Set([...record.glossaries, ...named])];
    record.loaded[config] = state;
    if (recordFile === undefined) return;
    try {
      // A torn record only costs another load, so this does without the atomic writer and its imports.
      mkdirSync(path.dirname(recordFile), { recursive: true });
      writeFileSync(recordFile, JSON.stringify({ ...record, version: 1 }));
    } catch {
      // A full or read-only disk changes no verdict.
    }
  }

  /** Loading takes a second, so it waits until a document is about to change, and there is a sign of a named glossary. */
  function listFor(document: string): string[] {
    const speaksOfTerms = (file: string) => SPEAKS_OF_TERMS.test(layout.read(file) ?? "");
    const above = new Set(getAncestors(path.dirname(document)));
    for (const { config, files } of isInside(root, document) ? getConfigs() : []) {
      if (tried.has(config)) continue;
      if (!files.some(speaksOfTerms) && !(above.has(path.dirname(config)) && speaksOfTerms(document)))
        continue;
      const state = files.map(getStamp).join();
      if (getRecord().loaded[config] !== state) load(config, state);
    }
    return getRecord().glossaries;
  }

  return { listFor, listKnown: () => getRecord().glossaries };
}

/** `undefined` for a config that does not load, which the lint guard reports. */
function readOptions(config: string): string[] | undefined {
  const { spawnSync } = loadPackage("node:child_process") as typeof import("node:child_process");
  const { output } = spawnSync(process.execPath, ["-e", PRINT_OPTIONS, config], {
    cwd: path.dirname(config),
    stdio: ["ignore", "ignore", "ignore", "pipe"],
    encoding: "utf8",
    timeout: LOAD_TIMEOUT_MS,
  }) as { output: (string | null)[] | null };
  return output?.[3]
    ? (JSON.parse(output[3]) as unknown[]).filter((name) => typeof name === "string")
    : undefined;
}
