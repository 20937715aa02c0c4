// Node 20 has no compile cache, and compiling the hook takes about as long as Node's whole start.
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";
import { getPrivateFolder } from "../src/platform/files/private-folder.ts";
import { getStamp, getStats, listFolder } from "../src/platform/files/read.ts";

const EXTENSION = ".bytecode";
/** Room for about eight installs in use. What is removed too soon is only compiled once more. */
const MAX_FILES = 300;
const KEEP_MS = 3 * 24 * 60 * 60 * 1000;
/** Looking for new functions takes milliseconds. A sample of the calls soon finds those that everyday commands run. */
const SAMPLED_SHARE = 0.15;

interface Chunk {
  exports: object;
  script: Script;
  cacheFile: string | undefined;
  /** 0 where there was no bytecode that V8 could use. */
  cachedBytes: number;
}

type Wrapper = (...args: unknown[]) => void;

/** `require` for the hook's bundle, with V8's bytecode kept in this user's temporary folder. */
export function requireCached(entry: string): unknown {
  const cacheFolder = attempt(getPrivateFolder);
  const folder = dirname(entry);
  const chunks = new Map<string, Chunk>();

  function load(id: string): unknown {
    if (!id.startsWith("./")) return module.require(id);
    let chunk = chunks.get(id);
    if (!chunk) {
      const file = join(folder, id);
      chunks.set(id, (chunk = compile(file, cacheFolder)));
      (chunk.script.runInThisContext() as Wrapper)(chunk.exports, load, chunk, file, folder);
    }
    return chunk.exports;
  }

  // Bytecode holds only the functions that have run. A new chunk means a new kind of call, which adds to them all.
  process.on("exit", () => {
    const hasNewChunk = [...chunks.values()].some(({ cachedBytes }) => cachedBytes === 0);
    if (!cacheFolder || (!hasNewChunk && Math.random() > SAMPLED_SHARE)) return;
    chunks.forEach(save);
    if (hasNewChunk)
      attempt(() => {
        removeOldFiles(cacheFolder);
      });
  });
  return load(`./${basename(entry)}`);
}

function compile(filename: string, cacheFolder: string | undefined): Chunk {
  // V8 itself would notice only a change in the source's length.
  const name = `${process.version}-${getStamp(filename) ?? ""}`.replaceAll(":", "-");
  const cacheFile = cacheFolder && join(cacheFolder, name + EXTENSION);
  const cachedData = cacheFile ? attempt(() => readFileSync(cacheFile)) : undefined;
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData });
  const cachedBytes = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
  return { exports: {}, script, cacheFile, cachedBytes };
}

function save({ script, cacheFile, cachedBytes }: Chunk): void {
  if (!cacheFile) return;
  const temporary = `${cacheFile}.${process.pid}`;
  attempt(() => {
    const bytecode = script.createCachedData();
    if (bytecode.length <= cachedBytes) return;
    try {
      writeFileSync(temporary, bytecode);
      renameSync(temporary, cacheFile);
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}

/** Each install and upgrade leaves files that nothing reads again. */
function removeOldFiles(cacheFolder: string): void {
  const files = listFolder(cacheFolder)
    .filter((name) => name.includes(EXTENSION))
    .map((name) => join(cacheFolder, name))
    .map((file) => ({ file, age: Date.now() - (getStats(file)?.mtimeMs ?? 0) }))
    .sort((a, b) => a.age - b.age);
  for (const [index, { file, age }] of files.entries())
    if (index >= MAX_FILES || age > KEEP_MS) rmSync(file, { force: true });
}

/** A cache that is absent, or cannot be written, only costs time. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
