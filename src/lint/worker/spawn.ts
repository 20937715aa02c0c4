import { spawn, type ChildProcess } from "node:child_process";
import path from "node:path";

/** Left alone, V8 lets the heap grow to four times what is in use, and glibc keeps the blocks that V8 has freed. */
const HEAP_FLAGS = ["--max-old-space-size=400", "--max-semi-space-size=4", "--heap-growing-percent=20"];
const ALLOCATOR_SETTINGS = { MALLOC_ARENA_MAX: "1", MALLOC_MMAP_THRESHOLD_: "16384" };

/** The worker outlives the hook, and holds none of its pipes: a client waits until those close. */
export function spawnWorker(workerFile: string, root: string): ChildProcess {
  const worker = spawn(process.execPath, [...HEAP_FLAGS, workerFile, root], {
    // Windows refuses to remove a folder that a process stands in.
    cwd: path.parse(root).root,
    env: { ...process.env, ...ALLOCATOR_SETTINGS },
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  worker.on("error", () => undefined).unref();
  return worker;
}
