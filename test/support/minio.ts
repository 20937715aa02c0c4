import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AwsClient } from "aws4fetch";
import { createTemporaryFolder } from "./project.ts";

const KEYS = { accessKeyId: "testkey", secretAccessKey: "testsecret123" };

/** With these, the server contacts no other host. */
const OFFLINE = { MINIO_UPDATE: "off", MINIO_CALLHOME_ENABLE: "off", MINIO_BROWSER: "off" };

export const hasMinio =
  spawnSync("minio", ["--version"], { env: { ...process.env, ...OFFLINE } }).status === 0;

async function findFreePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A real MinIO on loopback. `env` holds the AWS variables that lead to it. */
export async function startMinio() {
  if (!hasMinio)
    throw new Error("`minio` is not on PATH. Install conda-forge's minio-server, as .ci/run does.");
  const folder = createTemporaryFolder();
  const address = `127.0.0.1:${await findFreePort()}`;
  const endpoint = `http://${address}`;
  const server = spawn(
    "minio",
    ["server", path.join(folder, "data"), "--address", address, "--certs-dir", folder, "--quiet"],
    {
      env: {
        PATH: process.env.PATH,
        HOME: folder,
        MINIO_ROOT_USER: KEYS.accessKeyId,
        MINIO_ROOT_PASSWORD: KEYS.secretAccessKey,
        ...OFFLINE,
      },
      stdio: ["ignore", "ignore", "inherit"],
    },
  );
  const exited = once(server, "exit");

  const isReady = () =>
    fetch(`${endpoint}/minio/health/cluster`).then(
      ({ ok }) => ok,
      () => false,
    );
  while (!(await isReady())) {
    if (server.exitCode !== null) throw new Error(`MinIO exited with ${server.exitCode}.`);
    await sleep(100);
  }

  const client = new AwsClient({ ...KEYS, service: "s3", region: "us-east-1" });
  return {
    endpoint,
    env: {
      AWS_ENDPOINT_URL: endpoint,
      AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
      AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
    },
    request: (method, key, body = undefined) => client.fetch(`${endpoint}/${key}`, { method, body }),
    async stop() {
      server.kill("SIGKILL");
      await exited;
    },
  };
}
