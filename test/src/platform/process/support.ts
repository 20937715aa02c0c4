import { spawnSync } from "node:child_process";

/** A zombie has ended, though a container's first process may never collect it. */
export function isRunning(pid) {
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", String(pid).trim()], { encoding: "utf8" });
  return /^[^Z]/.test(stdout.trim());
}
