import { createHash } from "node:crypto";
import { AwsClient } from "aws4fetch";
import { getErrorMessage, GuardlintError, hasErrorCode } from "../../../platform/errors.ts";

interface Answer {
  status: number;
  etag: string | undefined;
  body: Buffer;
}

/** The objects below the remote's prefix. */
export interface Bucket {
  /** The prefix's address, which tells one remote from another. */
  url: string;
  /** Throws unless the status is a success or one of `expect`. */
  send(method: "GET" | "PUT" | "DELETE", name: string, request?: Request): Promise<Answer>;
}

interface Request {
  headers?: Record<string, string>;
  body?: Buffer;
  expect?: number[];
}

const RETRIES = 3;
/** A server may close a kept-alive connection just as it is reused. MinIO does after it refuses an upload. */
const DROPPED_CONNECTION = ["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"];
const ANSWER_TIMEOUT_MS = 20_000;
/** An upload gets one more millisecond for this many bytes. */
const SLOWEST_BYTES_PER_MS = 20;

const HINTS: Record<number, string> = {
  301: "The bucket is in another region: set `docs.region`.",
  307: "A new bucket is reached only through its own region at first: set `docs.region`.",
  400: "Check `docs.region` and AWS_SESSION_TOKEN.",
  403: "Check the keys. They need s3:GetObject and s3:PutObject on the prefix, and s3:ListBucket on the bucket.",
  404: "Create the bucket, or correct `docs.remote`.",
};

/** Keys come from the environment alone: no profile is read, and no metadata service is asked. */
export function openBucket(
  remote: string,
  configuredRegion: string | undefined,
  env: NodeJS.ProcessEnv,
): Bucket {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  if (!accessKeyId || !secretAccessKey) {
    throw new GuardlintError(
      'Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. For a profile or SSO: eval "$(aws configure export-credentials --format env)"',
    );
  }
  const region = configuredRegion ?? (env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1");
  const url = getPrefixUrl(remote, region, env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL);
  const sessionToken = env.AWS_SESSION_TOKEN || undefined;
  const client = new AwsClient({
    accessKeyId,
    secretAccessKey,
    sessionToken,
    region,
    service: "s3",
    retries: RETRIES,
  });

  async function exchange(
    method: string,
    name: string,
    request: Request,
    retries = RETRIES,
  ): Promise<Answer> {
    const { headers, body } = request;
    const controller = new AbortController();
    const timer = setTimeout(
      () => {
        controller.abort(new Error("it did not answer in time"));
      },
      ANSWER_TIMEOUT_MS + (body?.length ?? 0) / SLOWEST_BYTES_PER_MS,
    );
    try {
      // With the body's hash signed, the server refuses an upload that was damaged on the way.
      const hash = createHash("sha256")
        .update(body ?? "")
        .digest("hex");
      const response = await client.fetch(url + name, {
        method,
        body,
        headers: { ...headers, "x-amz-content-sha256": hash },
        redirect: "manual",
        signal: controller.signal,
      });
      const chunks: Uint8Array[] = [];
      for await (const chunk of response.body ?? []) {
        timer.refresh();
        chunks.push(chunk as Uint8Array);
      }
      return {
        status: response.status,
        etag: response.headers.get("etag") ?? undefined,
        body: Buffer.concat(chunks),
      };
    } catch (cause) {
      const failure = (cause instanceof Error && cause.cause) || cause;
      // Safe to repeat: a push that did arrive fails its own condition, and is then pulled like anyone's.
      if (retries > 0 && hasErrorCode(failure, ...DROPPED_CONNECTION))
        return await exchange(method, name, request, retries - 1);
      const reason = getErrorMessage(failure) || "the connection failed";
      throw new GuardlintError(`Could not reach ${url}: ${reason}. The rows on this machine are safe.`, {
        cause,
      });
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    url,
    async send(method, name, request = {}) {
      const answer = await exchange(method, name, request);
      if (answer.status < 300) return answer;
      const readField = (field: string) =>
        new RegExp(`<${field}>([^<]*)`).exec(answer.body.toString())?.[1] ?? "";
      if (request.expect?.includes(answer.status) && readField("Code") !== "NoSuchBucket") return answer;
      const details = [answer.status, readField("Code"), readField("Message") && `(${readField("Message")})`];
      throw new GuardlintError(
        `${method} ${url}${name} failed: ${details.filter(Boolean).join(" ")}. ${HINTS[answer.status] ?? ""}`.trim(),
      );
    },
  };
}

/** https://docs.aws.amazon.com/AmazonS3/latest/userguide/VirtualHosting.html */
export function getPrefixUrl(remote: string, region: string, endpoint: string | undefined): string {
  const toFolder = (address: string) => {
    if (!URL.canParse(address) || !address.startsWith("http"))
      throw new GuardlintError(`${address} is not an http or https address.`);
    return new URL(address).href.replace(/\/?$/, "/");
  };
  if (!remote.startsWith("s3://")) return toFolder(remote);

  const [bucket = "", ...folders] = remote
    .slice("s3://".length)
    .split("/")
    .filter(Boolean)
    .map(encodeURIComponent);
  const host = `s3.${region}.amazonaws.com${region.startsWith("cn-") ? ".cn" : ""}`;
  // The certificate covers one label in front of the host, so a bucket with a dot in its name goes in the path.
  const aws = bucket.includes(".") ? `https://${host}/${bucket}` : `https://${bucket}.${host}`;
  return toFolder([endpoint ? toFolder(endpoint) + bucket : aws, ...folders].join("/"));
}
