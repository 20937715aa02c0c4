import fs from "node:fs";
import path from "node:path";

const CONFIG = 'import guardlint from "guardlint";\nexport default guardlint.configs.recommended;\n';
const [SMALL, LARGE] = [20, 400];

/** A branch on which each file has lost its invariant, which is the most work that history can make. */
function createDamagedProject(bench, size) {
  const names = Array.from({ length: size }, (_, index) => `src/part-${index}.ts`);
  const files = names.map((name) => [name, `// INVARIANT(APP-1): ${name} stays small\nexport {};\n`]);
  const cwd = bench.createProject({ "eslint.config.js": CONFIG, ...Object.fromEntries(files) });
  for (const name of names) fs.writeFileSync(path.join(cwd, name), "export {};\n");
  const git = (...args) => bench.command("git", args, { cwd })();
  git("switch", "-qc", "feature");
  git("-c", "user.name=Bench", "-c", "user.email=bench@example.com", "commit", "-qam", "Damage");
  return cwd;
}

export default async function (bench) {
  const projects = [SMALL, LARGE].map((size) => createDamagedProject(bench, size));
  const commands = {
    eslint: (options) => bench.node(["node_modules/eslint/bin/eslint.js", "src"], options),
    check: (options) => bench.guardlint(["check"], options),
    "check --staged": (options) => bench.guardlint(["check", "--staged"], options),
  };
  for (const [name, create] of Object.entries(commands)) {
    const [small, large] = projects.map((cwd) => {
      const trace = path.join(cwd, ".git", `trace of ${name}`);
      create({ cwd, status: 1, env: { GIT_TRACE: trace } })();
      return fs.readFileSync(trace, "utf8").split("trace: built-in:").length - 1;
    });
    bench.record(`${name}: git processes for ${LARGE} / ${SMALL} damaged files`, large / small, {
      limit: 1,
      detail: `${large} / ${small}`,
    });
  }
}
