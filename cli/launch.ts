// Launchers that projects have committed call `launch` in dist/cli/launch.cjs, so its place and parameters are fixed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";

interface Install {
  /** The folder of the package that depends on guardlint. */
  home: string;
  /** Yarn's `.pnp.cjs`, where the project has no `node_modules`. */
  pnp?: string;
}

/** They would point a test's own git commands at the repository that is being pushed. */
const GIT_VARIABLE = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)$/;

/** Runs what needs a process of its own: a pre-push step such as ESLint or the tests, or guardlint under Plug'n'Play. */
export function launch({ home, pnp }: Install, [program = "", ...args]: string[]): void {
  const isStep = program !== "guardlint";
  const inherited = Object.entries(process.env).filter(([name]) => !isStep || !GIT_VARIABLE.test(name));
  // CI keeps test runners out of watch mode.
  const env = { ...Object.fromEntries(inherited), ...(isStep && { CI: "true" }) };
  const options = { cwd: isStep ? home : undefined, stdio: "inherit" } as const;
  const script = !isStep || program === "eslint" ? findScript(home, program) : undefined;
  const { status } = script
    ? spawnSync(process.execPath, [script, ...args], { ...options, env: { ...env, ...getPnpVariables(pnp) } })
    : spawnSync([program, ...args].join(" "), { ...options, env, shell: true });
  process.exitCode = status ?? 2;
}

function findScript(home: string, name: string): string | undefined {
  try {
    const manifest = createRequire(path.join(home, "package.json")).resolve(`${name}/package.json`);
    const { bin } = JSON.parse(readFileSync(manifest, "utf8")) as { bin: Record<string, string> };
    return path.join(manifest, "..", bin[name] ?? "");
  } catch (error) {
    // ESLint may still be on the PATH. The launcher tells of a guardlint that cannot start.
    if (name === "guardlint") throw error;
    return undefined;
  }
}

/** https://yarnpkg.com/features/pnp */
function getPnpVariables(pnp: string | undefined): NodeJS.ProcessEnv {
  if (pnp === undefined) return {};
  const loader = pathToFileURL(path.join(pnp, "../.pnp.loader.mjs"));
  const flags = [
    `--require ${JSON.stringify(pnp)} --no-warnings`,
    existsSync(loader) && `--experimental-loader ${loader.href}`,
    process.env.NODE_OPTIONS,
  ];
  return { NODE_OPTIONS: flags.filter(Boolean).join(" ") };
}
