import { accessSync, constants, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Script } from "node:vm";

type ModuleFunction = (
  exports: object,
  require: (id: string) => unknown,
  module: { exports: object },
  filename: string,
  dirname: string,
) => void;

/** Each takes up to several milliseconds to load, and most calls use none of them. */
const DEFERRED = new Set(["child_process", "crypto", "module", "net", "url"].map((name) => `node:${name}`));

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
  return new Proxy(
    {},
    {
      get: (_, key): unknown => Reflect.get(requireNow(id), key),
      ownKeys: () => Object.keys(requireNow(id)),
    },
  );
}

function compile(filename: string): Script {
  // V8 itself would notice only a change in the source's length.
  const { size, mtimeMs } = statSync(filename);
  const stamp = Buffer.from(`${size} ${mtimeMs}\n`);
  const code = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const cacheFile = `${filename}.${process.version}.cache`;
  const cache = attempt(() => readFileSync(cacheFile));
  if (cache?.subarray(0, stamp.length).equals(stamp)) {
    const script = new Script(code, { filename, cachedData: cache.subarray(stamp.length) });
    // It was made under other V8 flags, or cut short. The next call stores a new one.
    if (script.cachedDataRejected)
      attempt(() => {
        rmSync(cacheFile);
      });
    return script;
  }
  return attempt(() => compileAndStore(code, filename, stamp, cacheFile)) ?? new Script(code, { filename });
}

function compileAndStore(code: string, filename: string, stamp: Buffer, cacheFile: string): Script {
  accessSync(path.dirname(cacheFile), constants.W_OK);
  // V8 would leave each function for its first call, and so out of the cache.
  const v8 = requireNow("node:v8") as typeof import("node:v8");
  v8.setFlagsFromString("--no-lazy");
  const script = new Script(code, { filename });
  v8.setFlagsFromString("--lazy");
  const temporary = `${cacheFile}.${process.pid}`;
  try {
    writeFileSync(temporary, Buffer.concat([stamp, script.createCachedData()]));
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
