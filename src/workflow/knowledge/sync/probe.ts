import { GuardlintError } from "../../../platform/errors.ts";
import { getState, setState, type Database } from "../database.ts";
import { createRandomId } from "../row.ts";
import type { Bucket } from "./bucket.ts";

/** HTTP wants an ETag in quotes. Ceph and DigitalOcean Spaces are reported to match only a bare one. */
const FORMS = ["quoted", "bare"] as const;
type Form = (typeof FORMS)[number];

const WRONG_ETAG = "0".repeat(32);

/** A proxy that compresses marks the ETag as weak, and a weak one never matches. */
export function spellEtag(etag: string, form: Form): string {
  const bare = etag.replace(/^W\/|"/g, "");
  return form === "bare" ? bare : `"${bare}"`;
}

/**
 * Finds out, once for each remote, which form of `If-Match` it honours. Some S3 servers accept the conditions and ignore
 * them, which would let one machine overwrite another's rows.
 */
export async function requireConditionalWrites(database: Database, bucket: Bucket): Promise<Form> {
  const known = FORMS.find((form) => form === getState(database, `etag-form:${bucket.url}`));
  if (known) return known;
  const name = `probe-${createRandomId()}`;
  // Keys that may not delete leave five bytes behind.
  const form = await probe(bucket, name).finally(() => bucket.send("DELETE", name).catch(() => undefined));
  if (!form) {
    throw new GuardlintError(
      `${bucket.url} does not enforce conditional writes (If-Match and If-None-Match), so a push could overwrite other people's rows. Nothing was pushed. Use a store that does.`,
    );
  }
  setState(database, `etag-form:${bucket.url}`, form);
  return form;
}

/** Every write has a condition, since a bucket's policy may demand one. */
async function probe(bucket: Bucket, name: string): Promise<Form | undefined> {
  const put = async (headers: Record<string, string>, expect = [412, 501]) =>
    (await bucket.send("PUT", name, { headers, body: Buffer.from("probe"), expect })).status;
  const putIfMatch = (etag: string, form: Form) =>
    put({ "if-match": spellEtag(etag, form) }, [400, 412, 501]);

  await put({ "if-none-match": "*" });
  const again = await put({ "if-none-match": "*" });
  for (const form of FORMS) {
    const wrong = await putIfMatch(WRONG_ETAG, form);
    if (again !== 412 || wrong < 300) return undefined;
    const { etag = WRONG_ETAG } = await bucket.send("GET", name);
    if (wrong === 412 && (await putIfMatch(etag, form)) < 300) return form;
  }
  throw new GuardlintError(
    `${bucket.url} refuses a write whose If-Match names the right ETag, with or without quotes, so only the first push could work. Nothing was pushed. Use a store that supports conditional writes.`,
  );
}
