import * as v from "valibot";
import { getErrorMessage, GuardlintError } from "../errors.ts";

/** Parses JSON and holds it to a schema. The error names the file and each wrong key. */
export function parseValidated<Schema extends v.GenericSchema>(
  name: string,
  text: string,
  schema: Schema,
): v.InferOutput<Schema> {
  return validate(name, parseJson(name, text), schema);
}

/** The same for a file that guardlint stored, which is refused when its `version` is past `newestVersion`. */
export function parseStored<Schema extends v.GenericSchema>(
  name: string,
  text: string,
  schema: Schema,
  newestVersion: number,
): v.InferOutput<Schema> {
  const value = parseJson(name, text);
  if (v.is(v.object({ version: v.number() }), value) && value.version > newestVersion) {
    throw new GuardlintError(
      `${name} has format version ${value.version}, and this guardlint reads up to ${newestVersion}. Upgrade guardlint.`,
    );
  }
  return validate(name, value, schema);
}

function parseJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const reason = /^<{7} /m.test(text) ? "it has an unresolved merge conflict" : getErrorMessage(cause);
    throw new GuardlintError(`${name} is not valid JSON: ${reason}.`, { cause });
  }
}

function validate<Schema extends v.GenericSchema>(
  name: string,
  value: unknown,
  schema: Schema,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value);
  if (result.success && !Array.isArray(value)) return result.output;
  const problems = result.issues?.slice(0, 5).map(describeIssue) ?? ["it must hold an object"];
  throw new GuardlintError(`${name} is not valid: ${problems.join("; ")}.`);
}

export function describeIssue(issue: v.BaseIssue<unknown>): string {
  const key = v.getDotPath(issue);
  if (key === null) return issue.message;
  if (issue.expected === "never") return `unknown key "${key}"`;
  return issue.received === "undefined" ? `"${key}" is missing` : `"${key}": ${issue.message}`;
}
