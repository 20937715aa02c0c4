// Written by `guardlint init`, which also updates it. Commit it: agent hooks and the pre-push hook start here.
// It finds the installed guardlint and calls it. Where there is none, it says so and lets work go on.
// Its callers run: node -e "require('<this file>')" <program> <arguments>
"use strict";
const fs = require("node:fs");
const path = require("node:path");

/** The package that depends on guardlint, from the repository's root. */
const PACKAGE_FOLDER = ".";

const [program, command] = process.argv.slice(1);
const checkout = path.dirname(__dirname);

function findUp(folder, name) {
  const file = path.join(folder, name);
  if (fs.existsSync(file)) return file;
  return folder === path.dirname(folder) ? undefined : findUp(path.dirname(folder), name);
}

/** guardlint's package.json, in `node_modules` or through Yarn's Plug'n'Play. */
function findInstall(root) {
  const home = path.join(root, PACKAGE_FOLDER);
  const manifest = findUp(home, "node_modules/guardlint/package.json");
  if (manifest) return { home, manifest };
  const pnp = findUp(home, ".pnp.cjs");
  if (!pnp) return undefined;
  require(pnp).setup();
  return { home, pnp, manifest: require.resolve("guardlint/package.json", { paths: [home] }) };
}

/** A fresh linked worktree has no dependencies yet, and borrows those of the main checkout. */
function findInMainCheckout() {
  try {
    const pointer = fs.readFileSync(path.join(checkout, ".git"), "utf8").replace("gitdir:", "");
    const gitDir = path.resolve(checkout, pointer.trim());
    return findInstall(
      path.resolve(gitDir, fs.readFileSync(path.join(gitDir, "commondir"), "utf8").trim(), ".."),
    );
  } catch {
    return undefined;
  }
}

/** A hook's caller hears of it once, when its session starts. */
function sayItIsOff(message) {
  if (program !== "guardlint")
    return console.error(`guardlint: skipped ${program}, since it needs the dependencies.`);
  if (command !== "hook") return console.error(message);
  let payload = "";
  process.stdin.on("error", () => {}).on("data", (chunk) => (payload += chunk));
  process.on("exit", () => {
    const event = /"hook_event_name"\s*:\s*"(\w+)"/.exec(payload)?.[1];
    const answers = {
      sessionStart: { additional_context: message },
      SessionStart: {
        systemMessage: message,
        hookSpecificOutput: { hookEventName: event, additionalContext: message },
      },
    };
    // Cursor can take silence for a block.
    let answer = answers[event] ?? (payload.includes('"cursor_version"') ? {} : undefined);
    // Copilot CLI reads one key, and need not name the event.
    if (/^(?=.*"timestamp")(?=.*"source")(?!.*"(?:transcript_path|tool_?name)")/is.test(payload))
      answer = { additionalContext: message };
    if (answer) fs.writeSync(1, `${JSON.stringify(answer)}\n`);
  });
  setTimeout(process.exit, 2000).unref();
}

try {
  const install = findInstall(checkout) ?? (program === "guardlint" ? findInMainCheckout() : undefined);
  if (!install) {
    sayItIsOff(
      "guardlint is not installed in this checkout, so its guards are off. Install the project's dependencies to turn them on.",
    );
  } else if (program !== "guardlint" || install.pnp) {
    require(path.join(install.manifest, "../dist/cli/launch.cjs")).launch(install, process.argv.slice(1));
  } else {
    // In this process, since a second start of Node would double the cost of every tool call.
    const { bin } = JSON.parse(fs.readFileSync(install.manifest, "utf8"));
    process.argv[1] = path.join(install.manifest, "..", bin.guardlint);
    process.execArgv = [];
    require(process.argv[1]);
  }
} catch (error) {
  sayItIsOff(`guardlint could not start, so its guards are off. Reinstall it. ${error.message}`);
}
