import { accessSync, constants, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Script } from "node:vm";

/** What each of the bundle's files evaluates to. */
type ModuleFunction = (
  exports: object,
  require: (id: string) => unknown,
  module: { exports: object },
  filename: string,
  dirname: string,
) => void;

/** Each takes up to several milliseconds to load, and most calls use none of them. */
const DEFERRED = new Set(
  ["child_process", "crypto", "module", "net", "os", "url"].map((name) => `node:${name}`),
);

/**
 * V8 compiles a function at its first call, so a cache holds only what has run. That makes it quick to load. It
 * grows by a random sample of calls, ever more rarely, and is left alone once it has this many.
 */
const MAX_SAMPLES = 12;

const draw = Math.random();
const chunks = new Map<string, { exports: object }>();

/**
 * `require` for the hook's bundle, which keeps V8's bytecode in a file beside each chunk. Compiling would take
 * most of the time that a hook call has, and Node 20 has no compile cache of its own.
 */
export function requireCompiled(file: string): unknown {
  let chunk = chunks.get(file);
  if (!chunk) {
    chunks.set(file, (chunk = { exports: {} }));
    const folder = path.dirname(file);
    const load = (id: string) => {
      if (id.startsWith("./")) return requireCompiled(path.join(folder, id));
      return DEFERRED.has(id) ? requireOnFirstUse(id) : requireNow(id);
    };
    (compile(file).runInThisContext() as ModuleFunction)(chunk.exports, load, chunk, file, folder);
  }
  return chunk.exports;
}

function requireNow(id: string): object {
  return module.require(id) as object;
}

/** The bundle reads each import from its module at the place of use, so a stand-in can wait until then. */
function requireOnFirstUse(id: string): object {
  return new Proxy({}, { get: (_, key): unknown => Reflect.get(requireNow(id), key) });
}

/** A cache file is a line with the source's stamp and the number of samples, then the bytecode. */
function compile(filename: string): Script {
  // V8 itself would notice only a change in the source's length.
  const { size, mtimeMs } = statSync(filename);
  const stamp = `${size}:${mtimeMs}`;
  const cacheFile = `${filename}.${process.version}.cache`;
  const cache = attempt(() => readFileSync(cacheFile)) ?? Buffer.alloc(0);
  const headerEnd = cache.indexOf(0x0a);
  const [cachedStamp, cachedSamples] = cache.toString("latin1", 0, headerEnd).split(" ");
  const cachedData = cachedStamp === stamp ? cache.subarray(headerEnd + 1) : undefined;

  const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
  const known = script.cachedDataRejected ? undefined : cachedData;
  const samples = known ? Number(cachedSamples) : 0;
  if (samples < MAX_SAMPLES && draw * samples ** 2 < 1) {
    const save = () => {
      accessSync(path.dirname(cacheFile), constants.W_OK);
      const bytecode = script.createCachedData();
      // In a long run, V8 may have dropped bytecode that it had.
      const fuller = known && known.length > bytecode.length ? known : bytecode;
      replaceFile(cacheFile, Buffer.concat([Buffer.from(`${stamp} ${samples + 1}\n`), fuller]));
    };
    // There is a listener for each chunk.
    process.setMaxListeners(process.getMaxListeners() + 1).on("exit", () => {
      attempt(save);
    });
  }
  return script;
}

function replaceFile(file: string, content: Buffer): void {
  const temporary = `${file}.${process.pid}.cache`;
  try {
    writeFileSync(temporary, content);
    renameSync(temporary, file);
  } catch {
    rmSync(temporary, { force: true });
  }
}

/** A cache that is absent, or cannot be written as in a read-only install, only costs time. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
