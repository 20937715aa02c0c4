// Installs each given folder, from its lock file if it has one, unless it already is, so that `npm test` works in a fresh clone.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";
import path from "node:path";

const modifiedAt = (...parts) => statSync(path.join(...parts), { throwIfNoEntry: false })?.mtimeMs ?? 0;

for (const folder of process.argv.slice(2)) {
  const lockedAt = modifiedAt(folder, "package-lock.json");
  const installedAt = modifiedAt(folder, "node_modules", ".package-lock.json");
  if (installedAt >= (lockedAt || modifiedAt(folder, "package.json"))) continue;
  // `npm run` exports this project's prefix, which would send the nested install to the root.
  const env = { ...process.env, npm_config_local_prefix: path.resolve(folder) };
  const command = lockedAt ? "ci" : "install --no-save";
  execSync(`npm ${command} --include=dev --no-audit --no-fund`, { cwd: folder, env, stdio: "inherit" });
}
