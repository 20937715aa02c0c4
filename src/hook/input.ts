import { isPayload, type Payload } from "../agents/payload.ts";
import { GuardlintError } from "../support/errors.ts";

const MAX_PAYLOAD_BYTES = 256 * 2 ** 20;
const PAUSE_MS = 50;
const GIVE_UP_MS = 2000;

/** The JSON object on stdin. It does not wait for the end of a stream that the client leaves open. */
export function readPayload(): Promise<Payload> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let timer: NodeJS.Timeout;
    const finish = (isLast: boolean) => {
      clearTimeout(timer);
      const payload = parse(Buffer.concat(chunks));
      if (payload) resolve(payload);
      else if (isLast) reject(new GuardlintError("The payload was empty, cut short or not a JSON object."));
      else timer = setTimeout(finish, GIVE_UP_MS, true);
    };
    timer = setTimeout(finish, PAUSE_MS, false);
    process.stdin
      .on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > MAX_PAYLOAD_BYTES)
          reject(new GuardlintError(`The payload is larger than ${MAX_PAYLOAD_BYTES / 2 ** 20} MiB.`));
        chunks.push(chunk);
        clearTimeout(timer);
        timer = setTimeout(finish, PAUSE_MS, false);
      })
      .on("end", () => {
        finish(true);
      })
      .on("error", reject);
  });
}

function parse(bytes: Buffer): Payload | undefined {
  try {
    const value: unknown = JSON.parse(bytes.toString().trim());
    return isPayload(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
