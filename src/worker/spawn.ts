import { spawn, type ChildProcess } from "node:child_process";

/** The worker outlives the hook, and holds none of its pipes: a client waits until those close. */
export function spawnWorker(workerFile: string, root: string): ChildProcess {
  const worker = spawn(process.execPath, [workerFile, root], {
    cwd: root,
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  worker.on("error", () => undefined).unref();
  return worker;
}
