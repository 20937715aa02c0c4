import type { Socket } from "node:net";
import { getStats } from "../../platform/files/read.ts";
import type { Review, ReviewRequest } from "../service.ts";
import { listen } from "./listener.ts";
import { createLoadWatch } from "./loaded-files.ts";
import {
  getBuildStamp,
  getWorkerAddress,
  isCallerVariable,
  type WorkerAnswer,
  type WorkerRequest,
} from "./protocol.ts";

const IDLE_MS = 15 * 60_000;
const WATCH_INTERVAL_MS = 2_000;
const FIRST_REQUEST_MS = 100;
const MAX_MEMORY_BYTES = 380 * 1024 * 1024;

interface WorkerOptions {
  workerFile: string;
  root: string;
  review: (request: ReviewRequest) => Promise<Review>;
  /** The ESLint configs that `review` and `warmUp` have loaded. `undefined` stands for the preset. */
  getLoadedConfigs: () => ReadonlySet<string | undefined>;
  /** Its steps run between requests. */
  warmUp: AsyncIterator<void>;
}

/** Answers a worktree's hooks, one at a time, until it is idle, outdated, replaced or too large. */
export async function serve({
  workerFile,
  root,
  review,
  getLoadedConfigs,
  warmUp,
}: WorkerOptions): Promise<void> {
  const build = getBuildStamp(workerFile);
  const loadWatch = createLoadWatch(root);
  const watchedConfigs = new Set<string | undefined>();
  let queue: Promise<unknown> = Promise.resolve();
  let lastUse = Date.now();
  let isLeaving = false;

  const enqueue = (work: () => Promise<void>) => (queue = queue.then(work).catch(leave));

  function watchNewConfigs(loadStart: number): void {
    const configs = [...getLoadedConfigs()];
    if (configs.every((config) => watchedConfigs.has(config))) return;
    for (const config of configs) watchedConfigs.add(config);
    loadWatch.add(
      configs.filter((config) => config !== undefined),
      loadStart,
    );
  }

  async function answer(socket: Socket, request: WorkerRequest): Promise<void> {
    const send = (reply: WorkerAnswer) => socket.end(`${JSON.stringify(reply)}\n`);
    if (request.build !== build || loadWatch.hasChanged()) {
      leave();
      send({ outdated: true });
      return;
    }
    const start = (lastUse = Date.now());
    socket.write("\n");
    adoptVariables(request.env);
    const result = await review(request.review);
    // A config that failed may have missed a module, and no watched file changes when that one appears.
    if (result.failures.some(({ kind }) => kind === "config")) leave();
    send({ review: result });
    watchNewConfigs(start);
    if (process.memoryUsage.rss() > MAX_MEMORY_BYTES) leave();
  }

  const listener = await listen(getWorkerAddress(root), (socket) => {
    readLine(socket, (line) => {
      socket.write("\n");
      void enqueue(() =>
        answer(socket, JSON.parse(line) as WorkerRequest).finally(
          () => socket.writableEnded || socket.destroy(),
        ),
      );
    });
  });
  if (!listener) return;

  function leave(): void {
    if (isLeaving) return;
    isLeaving = true;
    // A plugin may hold a timer or a thread that would keep the process alive.
    listener?.close(() => process.exit(0));
  }

  process.on("SIGTERM", leave);
  setInterval(() => {
    if (Date.now() - lastUse > IDLE_MS || !getStats(root) || !listener.ownsAddress()) leave();
  }, WATCH_INTERVAL_MS);

  const warmUpFurther = async () => {
    const start = Date.now();
    if (isLeaving || (await warmUp.next()).done) return;
    watchNewConfigs(start);
    setTimeout(() => void enqueue(warmUpFurther));
  };
  // The hook that started this worker is about to connect, and goes first.
  setTimeout(() => void enqueue(warmUpFurther), FIRST_REQUEST_MS);
}

function readLine(socket: Socket, onLine: (line: string) => void): void {
  let text = "";
  socket.setEncoding("utf8");
  // The hook may be gone by the time of the answer.
  socket.on("error", () => undefined);
  socket.on("data", (chunk: string) => {
    text += chunk;
    if (chunk.endsWith("\n")) onLine(text);
  });
}

function adoptVariables(env: WorkerRequest["env"]): void {
  for (const name of Object.keys(process.env)) {
    if (isCallerVariable(name) && !(name in env)) Reflect.deleteProperty(process.env, name);
  }
  Object.assign(process.env, env);
}
