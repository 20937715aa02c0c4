import { spawn, spawnSync, type ChildProcessWithoutNullStreams, type SpawnOptions } from "node:child_process";
import { readFileSync } from "node:fs";
import { listFolder } from "../files/read.ts";

const IS_WINDOWS = process.platform === "win32";

/**
 * Leaves a watcher in the process group, then becomes the command. The watcher waits for the end of a pipe that only
 * we hold, so the group dies with us even after a SIGKILL, which no handler of ours would see.
 */
const WATCHED = '( (read -r line <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec /bin/sh -c "$0" 3<&-';

/** Starts a shell command in a process group of its own. Windows has none, and there only `killTree` ends it. */
export function startTree(
  command: string,
  options: Pick<SpawnOptions, "cwd" | "env">,
): ChildProcessWithoutNullStreams {
  if (IS_WINDOWS) return spawn(command, { ...options, shell: true, windowsHide: true });
  return spawn("/bin/sh", ["-c", WATCHED, command], {
    ...options,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
}

/** Kills a running command with everything that it started, also what left its process group. */
export function killTree(pid: number): void {
  if (IS_WINDOWS) {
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
  if (!IS_WINDOWS) send(-pid, "SIGKILL");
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
