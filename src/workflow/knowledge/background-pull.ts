import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync } from "node:fs";
import path from "node:path";
import type { Config } from "../../project/config/schema.ts";
import { getSharedStatePath, type Repository } from "../../platform/git/repository.ts";
import { getPackageRoot } from "../../platform/files/package.ts";

/** Starts `docs sync --pull` and leaves it. Its output goes to `docs-pull.log`, beside the database. */
export function startBackgroundPull(repository: Repository, config: Config, env: NodeJS.ProcessEnv): void {
  if (config.docs.remote === undefined) return;
  try {
    const logFile = getSharedStatePath(repository, "docs-pull.log");
    mkdirSync(path.dirname(logFile), { recursive: true });
    // A client waits until the hook's pipes close, so the child must not inherit them.
    const log = openSync(logFile, "w");
    const bin = path.join(getPackageRoot(), "dist/cli/guardlint.cjs");
    spawn(process.execPath, [bin, "docs", "sync", "--pull"], {
      cwd: repository.root,
      env,
      detached: true,
      stdio: ["ignore", log, log],
      windowsHide: true,
    })
      .on("error", () => undefined)
      .unref();
    closeSync(log);
  } catch {
    // The session goes on with the rows that this machine has.
  }
}
