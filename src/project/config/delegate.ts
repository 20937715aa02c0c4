import * as v from "valibot";
import { nonEmptyString, pathOrGlob, setting } from "./fields.ts";

export const delegateSettings = v.strictObject({
  command: setting(
    v.union([nonEmptyString, v.pipe(v.array(v.string()), v.minLength(1))]),
    undefined,
    "Starts the delegate: a shell command, or a program and its arguments. The prompt comes on stdin.",
  ),
  maxAttempts: setting(
    v.pipe(v.number(), v.integer(), v.minValue(1)),
    3,
    "How often the delegate is started, the first time included.",
  ),
  timeoutSeconds: setting(v.pipe(v.number(), v.gtValue(0)), 1800, "How long one attempt may take."),
  entryPoints: setting(
    v.array(pathOrGlob),
    [],
    "Files whose exports are used from outside the repository, such as a library's index or Lambda handlers.",
  ),
});
