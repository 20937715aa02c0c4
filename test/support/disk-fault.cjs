// Preloaded into the CLI. DISK_FAULT says what becomes of its writes below the current folder.
const fs = require("node:fs");
const path = require("node:path");

const { mkdirSync, writeFileSync } = fs;
const fault = process.env.DISK_FAULT;
const toError = (code) => Object.assign(new Error(`${code}: from the test`), { code });

function isInWorkingTree(file) {
  return typeof file === "string" && !/^\.(?:\.|git)\//.test(path.relative(".", file));
}

fs.writeFileSync = (file, content, options) => {
  if (!isInWorkingTree(file)) return writeFileSync(file, content, options);
  writeFileSync(file, content.slice(0, content.length / 2), options);
  if (fault === "kill") process.kill(process.pid, "SIGKILL");
  throw toError("ENOSPC");
};

let refusals = 0;
fs.mkdirSync = (folder, options) => {
  if (fault !== "read-only" || options?.recursive) return mkdirSync(folder, options);
  if (++refusals > 20) process.exit(99);
  throw toError("EROFS");
};
