import { fstatSync, readSync } from "node:fs";
import { isPayload, type Payload } from "../agents/payload.ts";
import { GuardlintError } from "../platform/errors.ts";

const MAX_PAYLOAD_BYTES = 256 * 2 ** 20;
const CHUNK_BYTES = 64 * 1024;
const MAX_WAITING_CHUNKS = 16;
/** After this much silence, what has come is tried; after the longer one, it is all there is. */
const PAUSE_MS = 100;
const GIVE_UP_MS = 2000;

/** The JSON object on stdin. It does not wait for the end of a stream that the client leaves open. */
export async function readPayload(): Promise<Payload> {
  const chunks = readWaitingChunks();
  // A person at a terminal has sent no call.
  return parse(chunks) ?? (process.stdin.isTTY ? {} : readRest(chunks));
}

/** The client has usually written everything by the time Node has started, and then no stream is needed. */
function readWaitingChunks(): Buffer[] {
  const chunks: Buffer[] = [];
  try {
    if (!preventBlockingReads()) return chunks;
    while (chunks.length < MAX_WAITING_CHUNKS) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const size = readSync(0, chunk);
      if (size === 0) break;
      chunks.push(chunk.subarray(0, size));
    }
  } catch {
    // Nothing more is waiting, or this Node no longer has the binding.
  }
  return chunks;
}

/**
 * Opening a pipe handle makes its descriptor non-blocking. `process.stdin` is the public way to one, but loads
 * some thirty modules, which is a third of the time that the hook may add to Node's own start.
 */
function preventBlockingReads(): boolean {
  const stdin = fstatSync(0);
  if (stdin.isFile()) return true;
  if (process.platform === "win32" || !(stdin.isFIFO() || stdin.isSocket())) return false;
  const { Pipe } = (process as unknown as PipeBinding).binding("pipe_wrap");
  return new Pipe(0).open(0) === 0;
}

interface PipeBinding {
  binding(name: "pipe_wrap"): { Pipe: new (type: number) => { open(descriptor: number): number } };
}

function readRest(chunks: Buffer[]): Promise<Payload> {
  return new Promise((resolve, reject) => {
    let size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    let timer = setTimeout(tryChunks, PAUSE_MS, false);

    function tryChunks(isAll: boolean) {
      clearTimeout(timer);
      const payload = parse(chunks);
      if (payload) resolve(payload);
      else if (isAll) reject(new GuardlintError("The payload was empty, cut short or not a JSON object."));
      else timer = setTimeout(tryChunks, GIVE_UP_MS, true);
    }

    process.stdin.on("error", reject);
    process.stdin.on("end", () => {
      tryChunks(true);
    });
    process.stdin.on("data", (chunk: Buffer) => {
      clearTimeout(timer);
      size += chunk.length;
      if (size > MAX_PAYLOAD_BYTES) {
        reject(new GuardlintError(`The payload is larger than ${MAX_PAYLOAD_BYTES / 2 ** 20} MiB.`));
        return;
      }
      chunks.push(chunk);
      timer = setTimeout(tryChunks, PAUSE_MS, false);
    });
  });
}

function parse(chunks: readonly Buffer[]): Payload | undefined {
  try {
    const bytes = (chunks.length === 1 && chunks[0]) || Buffer.concat(chunks);
    // This trims a BOM too.
    const value: unknown = JSON.parse(bytes.toString().trim());
    return isPayload(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
