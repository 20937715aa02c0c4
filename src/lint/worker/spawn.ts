import { spawn, type ChildProcess } from "node:child_process";
import path from "node:path";

/** Under a low limit V8 collects garbage sooner, where it would let the heap grow to four times what is in use. */
const HEAP_LIMIT = "--max-old-space-size=400";

/** The worker outlives the hook, and holds none of its pipes: a client waits until those close. */
export function spawnWorker(workerFile: string, root: string): ChildProcess {
  const worker = spawn(process.execPath, [HEAP_LIMIT, workerFile, root], {
    // Windows refuses to remove a folder that a process stands in.
    cwd: path.parse(root).root,
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  worker.on("error", () => undefined).unref();
  return worker;
}
