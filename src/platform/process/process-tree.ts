const IS_WINDOWS = process.platform === "win32";

/**
 * Leaves a watcher in the process group, then becomes the command. The watcher waits for the end of a pipe that only
 * we hold, so the group dies with us even after a SIGKILL, which no handler of ours would see.
 */
const WATCHED = '( (read -r line <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec /bin/sh -c "$0" 3<&-';

/** How to start a shell command in a process group of its own. Windows has none, and there only `killTree` ends it. */
export function describeStart(command: string) {
  return IS_WINDOWS
    ? { file: command, args: [], shell: true }
    : { file: "/bin/sh", args: ["-c", WATCHED, command], detached: true };
}

/** Kills a running command with everything that it started, also what left its process group. */
export async function killTree(pid: number): Promise<void> {
  // Stopped first, so that nothing forks, or loses its parent, while the tree is read.
  signalGroup(pid, "SIGSTOP");
  const { default: pidtree } = await import("pidtree");
  // It fails when the command has just ended, and where there is no `ps`. The group still dies.
  for (const member of await pidtree(pid, { root: true }).catch(() => [pid])) {
    signalGroup(member, "SIGKILL");
    send(member, "SIGKILL");
  }
}

/** Signals the process group that `pid` leads, or led. */
export function signalGroup(pid: number, signal: NodeJS.Signals): void {
  if (!IS_WINDOWS) send(-pid, signal);
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already, or was no group's leader.
  }
}
