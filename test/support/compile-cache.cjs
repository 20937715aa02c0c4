// Preloaded into the processes that tests start, where compiling TypeScript takes longer than the work itself.
// NODE_COMPILE_CACHE does the same from Node 22 on.
const Module = require("node:module");

// Cached bytecode cannot `import()`. These packages never do, but ESLint does.
const CACHED = /node_modules\/(?:typescript|@typescript-eslint|ts-morph|@ts-morph)\//;

const unsaved = new Map();
const compile = Module.prototype._compile;

Module.prototype._compile = function (source, filename, format) {
  if (!CACHED.test(filename) || source.startsWith("#!")) return compile.call(this, source, filename, format);
  const [fs, path, v8, vm] = ["fs", "path", "v8", "vm"].map((name) => process.getBuiltinModule(name));

  // V8 itself would notice only a change in the source's length.
  const { ino, ctimeMs } = fs.statSync(filename);
  const folder = path.join(__dirname, "../../node_modules/.cache/bytecode");
  const cacheFile = path.join(folder, `${v8.cachedDataVersionTag()}-${ino}-${ctimeMs}`);
  const cachedData = fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined;
  const script = new vm.Script(Module.wrap(source), { filename, cachedData });

  // Bytecode holds only the functions that have run, so it is saved last.
  if (!cachedData) unsaved.set(cacheFile, script);
  if (!cachedData && unsaved.size === 1)
    process.on("exit", () => {
      fs.mkdirSync(folder, { recursive: true });
      for (const [file, each] of unsaved) {
        fs.writeFileSync(`${file}.${process.pid}`, each.createCachedData());
        fs.renameSync(`${file}.${process.pid}`, file);
      }
    });

  const parameters = [this.exports, Module.createRequire(filename), this, filename, path.dirname(filename)];
  return script.runInThisContext().apply(this.exports, parameters);
};
