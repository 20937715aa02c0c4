import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { toJsonSchema } from "@valibot/to-json-schema";
import { build } from "rolldown";
import { isolatedDeclarationSync } from "rolldown/experimental";

/** The bundles carry these inside. */
const BUNDLED = [
  // A hook or a search cannot afford to resolve and load them as packages.
  ...["commander", "picomatch", "unbash", "valibot"],
  // ES modules, which Node 20 cannot `require` under Yarn's Plug'n'Play.
  ...["get-east-asian-width", "package-manager-detector"],
];

const root = import.meta.dirname;
const inRoot = (...parts) => path.join(root, ...parts);
const isPackage = (id) => !id.startsWith(".") && !id.startsWith("\0") && !path.isAbsolute(id);
const external = (id) => isPackage(id) && !BUNDLED.includes(id.split("/")[0]);
const common = { cwd: root, external, platform: "node", transform: { target: "node20" } };

/** Puts beside a bundle the licence of each package that it carries inside. */
const licences = {
  name: "licences",
  generateBundle() {
    const folders = [...this.getModuleIds()].flatMap((id) => /.*node_modules[\\/][^\\/]+/.exec(id) ?? []);
    const texts = [...new Set(folders)].sort().map((folder) => {
      const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
      return `# Package ${path.basename(folder)}\n\n${readFileSync(path.join(folder, file), "utf8")}`;
    });
    if (texts.length > 0) this.emitFile({ type: "asset", fileName: "LICENSES.md", source: texts.join("\n") });
  },
};

rmSync(inRoot("dist"), { recursive: true, force: true });

await build({
  ...common,
  input: { plugin: "configs/plugin.ts" },
  plugins: [licences],
  output: { dir: "dist", format: "esm" },
});

// CommonJS, because Node starts it about a third faster than an ES module. Each `import()` becomes a lazy chunk.
const buildProgram = (input, output) =>
  build({
    ...common,
    input,
    plugins: [licences],
    // What every run needs then lies in the entry itself. Each further file costs time to open.
    preserveEntrySignatures: "allow-extension",
    output: {
      format: "cjs",
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name]-[hash].cjs",
      comments: false,
      ...output,
    },
  });

await buildProgram(
  { program: "cli/program.ts", worker: "cli/worker.ts", launch: "cli/launch.ts" },
  {
    dir: "dist/cli",
    codeSplitting: {
      // Small modules that nearly every command needs, and that would each be a file.
      groups: [
        {
          name: "common",
          test: /(?:platform[\\/](?:errors|group-by|lazy|lists)|files[\\/]package|git[\\/]repository|paths[\\/]memory|cli[\\/]options)\.ts$/,
        },
      ],
    },
  },
);
// Built alone, the bin is one file.
await buildProgram({ guardlint: "cli/guardlint.ts" }, { dir: "dist/cli" });
// Built alone, the hook is a few chunks, not the many that it would share with the commands.
// Cached bytecode cannot `import()`, so it loads packages with `require`.
await buildProgram(
  { hook: "cli/hook.ts" },
  {
    dir: "dist/hook",
    dynamicImportInCjs: false,
    codeSplitting: {
      // One file for every call, and one more for each kind of call that needs more.
      groups: [
        { name: "hook", tags: ["$initial"] },
        { name: "shell", test: /agents[\\/]shell[\\/]reader[\\/]read-command/ },
        { name: "team", test: /guards[\\/]team[\\/]paths/ },
        { name: "team-commands", test: /guards[\\/]team[\\/]commands/ },
        { name: "scope", test: /worktree-scope[\\/]judge/ },
        { name: "lint", test: /guards[\\/]lint[\\/]tool-call|worker[\\/]client/ },
      ],
    },
    // ASCII is the quickest to decode. Top-level names stay, for the place of a crash in the event log.
    minify: {
      mangle: { toplevel: false },
      compress: true,
      codegen: { removeWhitespace: true, asciiOnly: true },
    },
  },
);
chmodSync(inRoot("dist/cli/guardlint.cjs"), 0o755);
cpSync(inRoot("src/setup/templates"), inRoot("dist/templates"), { recursive: true });

const declaration = isolatedDeclarationSync("plugin.ts", readFileSync(inRoot("configs/plugin.ts"), "utf8"));
if (declaration.errors.length > 0) throw new Error(declaration.errors[0].message);
writeFileSync(inRoot("dist/plugin.d.ts"), declaration.code);

/** The exports of a source file. */
async function importSource(input) {
  const file = inRoot("dist", `${path.parse(input).name}.js`);
  await build({ ...common, input, output: { file } });
  return import(pathToFileURL(file).href).finally(() => rmSync(file));
}

// A guard that is a rule file is parsed here, so that the hook loads no YAML. A test proves its examples.
const { parseRule } = await importSource("src/analysis/team-rules/format/parse.ts");
const ruleFile = "dist/rules/destructive-database.md";
cpSync(inRoot("src/hook/guards/destructive-database/destructive-database.md"), inRoot(ruleFile));
const rule = parseRule(ruleFile, readFileSync(inRoot(ruleFile), "utf8"));
writeFileSync(inRoot(ruleFile.replace(/md$/, "json")), JSON.stringify({ ...rule, examples: [] }));

const { configSchema } = await importSource("src/project/config/schema.ts");
const jsonSchema = toJsonSchema(configSchema, { typeMode: "input" });
writeFileSync(inRoot("dist/schema.json"), `${JSON.stringify(jsonSchema, null, 2)}\n`);
