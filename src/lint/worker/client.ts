import { rmSync } from "node:fs";
import { connect, type Socket } from "node:net";
import type { Review, ReviewRequest } from "../service.ts";
import {
  getBuildStamp,
  getWorkerAddress,
  isCallerVariable,
  type WorkerAnswer,
  type WorkerRequest,
} from "./protocol.ts";

// Together with a lint in the hook's own process, these stay within the time-out that `init` gives the clients.
const START_MS = 2_000;
const SIGN_OF_LIFE_MS = 5_000;
const QUEUE_MS = 12_000;
const POLL_MS = 10;

/** The review from the worktree's worker, which is started if need be. `undefined` when none answers. */
export async function askWorker(workerFile: string, review: ReviewRequest): Promise<Review | undefined> {
  const address = getWorkerAddress(review.root);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => isCallerVariable(name)));
  const request: WorkerRequest = { build: getBuildStamp(workerFile), env, review };

  // The second round is for the successor of an outdated worker.
  for (let round = 0; round < 2; round++) {
    const socket = (await tryConnect(address)) ?? (await startAndConnect(workerFile, review.root, address));
    const line = socket && (await exchange(socket, request, address));
    if (!line) return undefined;
    const answer = JSON.parse(line) as WorkerAnswer;
    if ("review" in answer) return answer.review;
  }
  return undefined;
}

export function tryConnect(address: string): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket = connect(address, () => {
      resolve(socket);
    }).on("error", () => {
      resolve(undefined);
    });
  });
}

async function startAndConnect(
  workerFile: string,
  root: string,
  address: string,
): Promise<Socket | undefined> {
  const { spawnWorker } = await import("./spawn.ts");
  const worker = spawnWorker(workerFile, root);
  for (const deadline = Date.now() + START_MS; Date.now() < deadline;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    // A worker also leaves when another one won the race, so its exit still deserves one more try.
    const hasLeft = worker.exitCode !== null;
    const socket = await tryConnect(address);
    if (socket ?? hasLeft) return socket;
  }
  return undefined;
}

function exchange(socket: Socket, request: WorkerRequest, address: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    let text = "";
    socket.setEncoding("utf8");
    socket.setTimeout(SIGN_OF_LIFE_MS, () => {
      socket.destroy();
      // Without its address a stuck worker delays no further call, and it leaves if it ever comes to.
      if (process.platform !== "win32") rmSync(address, { force: true });
    });
    socket.on("data", (chunk: string) => {
      text += chunk;
      // Once the worker has begun, starting over here would only take longer. The hook's own deadline ends the wait.
      socket.setTimeout(text === "\n" ? QUEUE_MS : 0);
      if (!chunk.endsWith("}\n")) return;
      resolve(text);
      socket.destroy();
    });
    socket.on("close", () => {
      resolve(undefined);
    });
    socket.write(`${JSON.stringify(request)}\n`);
  });
}
