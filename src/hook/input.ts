import { isPayload, type Payload } from "../agents/payload.ts";
import { GuardlintError } from "../platform/errors.ts";

const MAX_PAYLOAD_BYTES = 256 * 2 ** 20;
/** After this much silence, what has come is tried; after the longer one, it is all there is. */
const PAUSE_MS = 100;
const GIVE_UP_MS = 2000;

/** The JSON object on stdin. It does not wait for the end of a stream that the client leaves open. */
export function readPayload(): Promise<Payload> {
  // A person at a terminal has sent no call.
  if (process.stdin.isTTY) return Promise.resolve({});
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let timer = setTimeout(tryChunks, GIVE_UP_MS, true);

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
      // Nearly every payload is one chunk. A long one is not parsed again for each of its parts.
      if (chunks.length === 1) tryChunks(false);
      else timer = setTimeout(tryChunks, PAUSE_MS, false);
    });
  });
}

function parse(chunks: readonly Buffer[]): Payload | undefined {
  try {
    // This trims a BOM too.
    const value: unknown = JSON.parse(Buffer.concat(chunks).toString().trim());
    return isPayload(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
