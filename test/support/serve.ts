import { once } from "node:events";
import http from "node:http";
import { onTestFinished } from "vitest";

/** A server on loopback, until the test ends. `remote` is a bucket on it. */
export async function serve(handle) {
  const server = http.createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  return { server, endpoint, remote: `${endpoint}/bucket` };
}
