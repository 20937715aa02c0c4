import { accessSync, constants, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Script } from "node:vm";

type ModuleFunction = (
  exports: object,
  require: (id: string) => unknown,
  module: { exports: object },
  filename: string,
  dirname: string,
) => void;

const loaded = new Map<string, { exports: object }>();

/**
 * `require` for the hook's bundle, which keeps V8's bytecode in a file beside each chunk. Compiling would take
 * most of the time that a hook call has, and Node 20 has no compile cache of its own.
 */
export function requireCompiled(file: string): unknown {
  let chunk = loaded.get(file);
  if (!chunk) {
    loaded.set(file, (chunk = { exports: {} }));
    const folder = path.dirname(file);
    const load = (id: string) =>
      id.startsWith("./") ? requireCompiled(path.join(folder, id)) : loadOutside(id);
    (compile(file).runInThisContext() as ModuleFunction)(chunk.exports, load, chunk, file, folder);
  }
  return chunk.exports;
}

function loadOutside(id: string): unknown {
  return module.require(id);
}

/** A cache file is the source, then its bytecode: V8 itself would notice only a change in the source's length. */
function compile(filename: string): Script {
  const source = readFileSync(filename);
  const code = `(function (exports, require, module, __filename, __dirname) {${source.toString()}\n})`;
  const cacheFile = `${filename}.${process.version}.cache`;
  const cache = attempt(() => readFileSync(cacheFile));
  if (cache?.subarray(0, source.length).equals(source)) {
    const script = new Script(code, { filename, cachedData: cache.subarray(source.length) });
    if (!script.cachedDataRejected) return script;
  }
  return attempt(() => compileAndStore(code, filename, source, cacheFile)) ?? new Script(code, { filename });
}

function compileAndStore(code: string, filename: string, source: Buffer, cacheFile: string): Script {
  accessSync(path.dirname(cacheFile), constants.W_OK);
  // V8 would leave each function for its first call, and so out of the cache.
  const v8 = loadOutside("node:v8") as typeof import("node:v8");
  v8.setFlagsFromString("--no-lazy");
  const script = new Script(code, { filename });
  v8.setFlagsFromString("--lazy");
  const temporary = `${cacheFile}.${process.pid}`;
  try {
    writeFileSync(temporary, Buffer.concat([source, script.createCachedData()]));
    renameSync(temporary, cacheFile);
  } finally {
    rmSync(temporary, { force: true });
  }
  return script;
}

/** A cache that is absent, or cannot be written as in a read-only install, only costs time. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
