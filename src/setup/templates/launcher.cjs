// Written by `guardlint init`, which also updates it. Commit it: agent hooks and the pre-push hook start here.
// It finds the installed guardlint, and lets work go on, saying so, where there is none.
// Its callers run: node -e "require('<this file>')" <program> <arguments>
"use strict";
const fs = require("node:fs");
const path = require("node:path");

/** The package that depends on guardlint, from the repository's root. */
const PACKAGE_FOLDER = ".";
const GUARDS_ARE_OFF =
  "guardlint is not installed in this checkout, so its guards are off. Install the project's dependencies to turn them on.";

const [program, ...args] = process.argv.slice(1);
const checkout = path.dirname(__dirname);
const home = path.join(checkout, PACKAGE_FOLDER);

function findUp(folder, name) {
  const file = path.join(folder, name);
  if (fs.existsSync(file)) return file;
  return folder === path.dirname(folder) ? undefined : findUp(path.dirname(folder), name);
}

/** A package's program, with the options that Node needs for it under Yarn's Plug'n'Play. */
function findProgram(name, folder) {
  try {
    let manifest = findUp(folder, `node_modules/${name}/package.json`);
    let nodeOptions;
    if (!manifest) {
      const runtime = findUp(folder, ".pnp.cjs");
      if (!runtime) return undefined;
      require(runtime).setup();
      manifest = require.resolve(`${name}/package.json`, { paths: [folder] });
      const loader = require("node:url").pathToFileURL(path.join(runtime, "../.pnp.loader.mjs"));
      nodeOptions = `--require ${JSON.stringify(runtime)} --no-warnings`;
      if (fs.existsSync(loader)) nodeOptions += ` --experimental-loader ${loader.href}`;
    }
    const file = path.join(manifest, "..", JSON.parse(fs.readFileSync(manifest, "utf8")).bin[name]);
    return fs.existsSync(file) ? { file, nodeOptions } : undefined;
  } catch {
    return undefined;
  }
}

/** A fresh linked worktree has no dependencies yet, and borrows those of the main checkout. */
function findInMainCheckout() {
  try {
    const pointer = fs.readFileSync(path.join(checkout, ".git"), "utf8").replace("gitdir:", "");
    const gitDir = path.resolve(checkout, pointer.trim());
    const commonDir = path.resolve(gitDir, fs.readFileSync(path.join(gitDir, "commondir"), "utf8").trim());
    return findProgram("guardlint", path.join(commonDir, "..", PACKAGE_FOLDER));
  } catch {
    return undefined;
  }
}

/** Runs an installed program, or else the words that this launcher was given as a shell command. */
function spawn(installed, cwd, env) {
  const { spawnSync } = require("node:child_process");
  if (installed?.nodeOptions) env.NODE_OPTIONS = `${installed.nodeOptions} ${env.NODE_OPTIONS ?? ""}`;
  const options = { cwd, env, stdio: "inherit" };
  const { status } = installed
    ? spawnSync(process.execPath, [installed.file, ...args], options)
    : spawnSync([program, ...args].join(" "), { ...options, shell: true });
  process.exitCode = status ?? 2;
}

function runGuardlint() {
  const installed = findProgram("guardlint", home) ?? findInMainCheckout();
  if (!installed) return sayGuardsAreOff(GUARDS_ARE_OFF);
  if (installed.nodeOptions) return spawn(installed, undefined, { ...process.env });
  // In this process, since a second start of Node would double the cost of every tool call.
  process.argv[1] = installed.file;
  process.execArgv = [];
  try {
    require(installed.file);
  } catch (error) {
    sayGuardsAreOff(`guardlint could not start, so its guards are off. Reinstall it. ${error.message}`);
  }
}

/** An agent hears of it once, when its session starts. */
function sayGuardsAreOff(message) {
  if (args[0] !== "hook") return console.error(message);
  process.stdin.on("error", () => {});
  process.stdin.on("data", (chunk) => {
    const event = /"hook_event_name"\s*:\s*"([sS]essionStart)"/.exec(chunk)?.[1];
    if (!event) return;
    const answer =
      event === "sessionStart"
        ? { additional_context: message }
        : {
            systemMessage: message,
            hookSpecificOutput: { hookEventName: event, additionalContext: message },
          };
    console.log(JSON.stringify(answer));
  });
  setTimeout(process.exit, 2000).unref();
}

/** ESLint or the test script, before a push. */
function runProjectCommand() {
  if (!findProgram("guardlint", home)) {
    return console.error(
      `guardlint: skipped ${program}, since this checkout's dependencies are not installed.`,
    );
  }
  // CI keeps test runners out of watch mode. Git's variables would point a test's own git commands at this repository.
  const env = { ...process.env, CI: "true" };
  for (const name of ["DIR", "WORK_TREE", "INDEX_FILE", "COMMON_DIR", "PREFIX"]) delete env[`GIT_${name}`];
  spawn(program === "eslint" ? findProgram(program, home) : undefined, home, env);
}

if (program === "guardlint") runGuardlint();
else runProjectCommand();
