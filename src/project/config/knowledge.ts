import * as v from "valibot";
import { setting } from "./fields.ts";

export const knowledgeSettings = v.strictObject({
  remote: setting(
    v.pipe(
      v.string(),
      v.regex(
        /^(?:s3:\/\/[\w.-]+(?:\/.*)?|https?:\/\/[^\s/@?#]+\/[^/?#][^?#]*)$/,
        "must be s3://bucket/prefix or https://host/bucket/prefix, with no keys in it",
      ),
    ),
    undefined,
    "Where `docs sync` shares the rows: s3://bucket/prefix, or https://host/bucket/prefix for a compatible store.",
  ),
  region: setting(
    v.pipe(v.string(), v.regex(/^[\w-]+$/, "must be a region's name, such as ap-northeast-2")),
    undefined,
    "The bucket's region. Default: AWS_REGION, AWS_DEFAULT_REGION, us-east-1.",
  ),
});
