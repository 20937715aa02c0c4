// Written by `guardlint init --user`, which also updates it. The hooks in your own agent settings start here.
// It hands a call to a repository's own launcher, and only in a clone that you have set up with guardlint.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

const LAUNCHER = ".guardlint/launcher";
const CALLS_GUARDLINT = /\.guardlint\/launcher|guardlint\S*\s+hook\b/;

function read(...parts) {
  try {
    return fs.readFileSync(path.join(...parts), "utf8");
  } catch {
    return undefined;
  }
}

function listAncestors(folder) {
  return folder === path.dirname(folder) ? [folder] : [folder, ...listAncestors(path.dirname(folder))];
}

/** The git folder that all worktrees of a clone share. */
function findCommonDir(root) {
  const pointer = read(root, ".git")?.replace("gitdir:", "").trim();
  const gitDir = path.resolve(root, pointer ?? ".git");
  return path.resolve(gitDir, read(gitDir, "commondir")?.trim() ?? ".");
}

/** Whether guardlint was installed on this machine, in `folder` or above it. One that came with a commit does not count. */
function hasOwnInstall(root, folder) {
  const git = (...args) =>
    require("node:child_process").spawnSync("git", ["-C", root, "-c", "core.fsmonitor=false", ...args], {
      // Windows looks for a program in the working folder first.
      cwd: __dirname,
    });
  return listAncestors(folder).some((each) => {
    const modules = path.join(each, "node_modules");
    return (
      fs.existsSync(path.join(root, modules, "guardlint")) &&
      git("check-ignore", "-q", "--", `./${modules}`).status === 0 &&
      git("ls-files", "--error-unmatch", "--", `:(icase,literal)${modules}`).status === 1
    );
  });
}

/** Anyone can commit a launcher, so it takes `guardlint init` or an install in this very clone. */
function isSetUp(root, start) {
  const commonDir = findCommonDir(root);
  const mark = path.join(commonDir, "guardlint", "set-up");
  const isOwn = (file) => !process.getuid || fs.statSync(file).uid === process.getuid();
  if (fs.existsSync(mark) && isOwn(mark) && isOwn(path.join(root, ".git"))) return true;
  const checkouts = new Set([
    root,
    ...(path.basename(commonDir) === ".git" ? [path.dirname(commonDir)] : []),
  ]);
  if (![...checkouts].some((checkout) => hasOwnInstall(checkout, path.relative(root, start) || ".")))
    return false;
  try {
    fs.mkdirSync(path.dirname(mark), { recursive: true });
    fs.writeFileSync(mark, "");
  } catch {
    // Then git is asked again at the next call.
  }
  return true;
}

/** The person hears of it once, when the session starts. */
function sayItIsOff() {
  const systemMessage =
    "guardlint is not set up in this clone, so its guards are off. Install the project's dependencies, and run `guardlint init`.";
  let payload = "";
  process.stdin.on("error", () => {}).on("data", (chunk) => (payload += chunk));
  process.on("exit", () => {
    if (/"hook_event_name"\s*:\s*"SessionStart"/.test(payload))
      fs.writeSync(1, `${JSON.stringify({ systemMessage })}\n`);
  });
  setTimeout(process.exit, 2000).unref();
}

/** `folder` is where the client was started, and `settingsFile` is what it loads from there. */
module.exports = (folder, settingsFile) => {
  const start = fs.realpathSync(folder && fs.existsSync(folder) ? folder : ".");
  // The project's own hook gets this call.
  const loaded = [settingsFile, settingsFile.replace(".json", ".local.json")];
  if (loaded.some((file) => CALLS_GUARDLINT.test(read(start, file) ?? ""))) return;
  const root = listAncestors(start).find((each) =>
    [LAUNCHER, ".git"].every((name) => fs.existsSync(path.join(each, name))),
  );
  if (root === undefined) return;
  if (isSetUp(root, start)) require(path.join(root, LAUNCHER));
  else sayItIsOff();
};
