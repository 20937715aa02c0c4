import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { serve } from "../../../support/serve.ts";

export const KEYS = { AWS_ACCESS_KEY_ID: "key", AWS_SECRET_ACCESS_KEY: "secret" };

/** An object store in memory. `matches` decides an If-Match, and `demandsCondition` is a bucket policy. */
export async function serveStore({
  matches = (given, hash) => given === `"${hash}"`,
  demandsCondition = false,
} = {}) {
  const objects = new Map();
  const getHash = (url) => objects.has(url) && createHash("md5").update(objects.get(url)).digest("hex");
  const { remote } = await serve(async (request, response) => {
    const { method, url, headers } = request;
    const body = await buffer(request);
    const [ifMatch, ifNoneMatch] = [headers["if-match"], headers["if-none-match"]];
    const answer = (status, bytes) => response.writeHead(status, { etag: `"${getHash(url)}"` }).end(bytes);
    if (method === "GET") return answer(objects.has(url) ? 200 : 404, objects.get(url));
    if (method === "DELETE") return answer(objects.delete(url) ? 204 : 404);
    if (demandsCondition && !ifMatch && !ifNoneMatch) return answer(403);
    if ((ifNoneMatch && objects.has(url)) || (ifMatch && !matches(ifMatch, getHash(url)))) return answer(412);
    objects.set(url, body);
    answer(200);
  });
  return { remote, objects };
}
