import * as v from "valibot";
import { withForwardSlashes } from "../../platform/globs.ts";

export const nonEmptyString = v.pipe(v.string(), v.nonEmpty("must not be empty"));

/** A file, folder or glob, which may be typed with backslashes. */
export const pathOrGlob = v.pipe(nonEmptyString, v.transform(withForwardSlashes));

export const pathInRepository = v.pipe(
  nonEmptyString,
  v.regex(
    /^(?![\\/~]|[A-Za-z]:|(?:.*[\\/])?\.\.(?:[\\/]|$))[^*\r\n]*$/,
    "must name one file inside the repository, from its root",
  ),
  v.transform(withForwardSlashes),
);

/** An optional key of `guardlint.config.json`, with its default and the description that editors show. */
export function setting<Schema extends v.GenericSchema, Fallback extends v.InferInput<Schema> | undefined>(
  schema: Schema,
  fallback: Fallback,
  description: string,
) {
  return v.optional(v.pipe(schema, v.description<v.InferOutput<Schema>, string>(description)), fallback);
}
