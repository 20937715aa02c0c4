// Installs each given folder from its lock file unless it already is, so that `npm test` works in a fresh clone.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";
import path from "node:path";

const modifiedAt = (...parts) => statSync(path.join(...parts), { throwIfNoEntry: false })?.mtimeMs ?? 0;

for (const folder of process.argv.slice(2)) {
  if (modifiedAt(folder, "node_modules", ".package-lock.json") >= modifiedAt(folder, "package-lock.json"))
    continue;
  // `npm run` exports this project's prefix, which would send the nested install to the root.
  const env = { ...process.env, npm_config_local_prefix: path.resolve(folder) };
  execSync("npm ci --include=dev --no-audit --no-fund", { cwd: folder, env, stdio: "inherit" });
}
