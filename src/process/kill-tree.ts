import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { listFolder } from "../files/read.ts";

/** Elsewhere, a command leads its own process group, which one signal reaches as a whole. */
export const HAS_PROCESS_GROUPS = process.platform !== "win32";

/** Kills a running command with everything that it started, also what left its process group. */
export function killTree(pid: number): void {
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore", windowsHide: true });
    return;
  }
  // Stopped first, so that nothing forks, or loses its parent, while the tree is read.
  send(-pid, "SIGSTOP");
  const children = listChildren();
  const tree = new Set([pid]);
  for (const parent of tree) for (const child of children.get(parent) ?? []) tree.add(child);
  for (const member of tree) {
    killGroup(member);
    send(member, "SIGKILL");
  }
}

/** Kills what is left of the process group that `pid` led. */
export function killGroup(pid: number): void {
  if (HAS_PROCESS_GROUPS) send(-pid, "SIGKILL");
}

/**
 * Sees to it that a command's group dies with this process, even after a SIGKILL, which no handler sees: a shell waits
 * for the end of a pipe that only we hold. Returns the function that calls it off.
 */
export function killGroupOnExit(pid: number): () => void {
  if (!HAS_PROCESS_GROUPS) return () => undefined;
  const watcher = spawn("/bin/sh", ["-c", `read -r line; kill -s KILL -- -${pid}`], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  }).on("error", () => undefined);
  return () => watcher.kill("SIGKILL");
}

function listChildren(): Map<number, number[]> {
  const children = new Map<number, number[]>();
  for (const [pid = 0, parent = 0] of process.platform === "linux" ? readProcFolder() : readPsOutput()) {
    const siblings = children.get(parent) ?? [];
    children.set(parent, siblings);
    siblings.push(pid);
  }
  return children;
}

/** Slim containers have no `ps`. In /proc/<pid>/stat, the parent is the second field after the name (proc(5)). */
function readProcFolder(): number[][] {
  return listFolder("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
        return [[Number(pid), Number(stat.slice(stat.lastIndexOf(")")).split(" ")[2])]];
      } catch {
        return []; // It ended meanwhile.
      }
    });
}

function readPsOutput(): number[][] {
  const { status, stdout } = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" });
  return status === 0 ? stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number)) : [];
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already, or was no group's leader.
  }
}
