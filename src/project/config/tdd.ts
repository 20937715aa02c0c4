import * as v from "valibot";
import { nonEmptyString, pathOrGlob, setting } from "./fields.ts";

export const tddSettings = v.strictObject({
  paths: setting(v.array(pathOrGlob), [], "Files, folders and globs that are written test-first."),
  testCommand: setting(
    nonEmptyString,
    undefined,
    "Runs a cycle's tests; `{files}` stands for their files. Default: the package's vitest or jest.",
  ),
  suiteCommand: setting(nonEmptyString, undefined, "Runs the full suite. Default: the `test` script."),
  testWriters: setting(
    v.array(nonEmptyString),
    [],
    "Your own subagents that write tests. They do not read the source in RED, nor write it in GREEN.",
  ),
  implementers: setting(
    v.array(nonEmptyString),
    undefined,
    "Your own subagents that write source in GREEN. Default: any that is not a test writer.",
  ),
  libraries: setting(
    v.array(nonEmptyString),
    [],
    "Packages (`@scope/*` too) whose first import in a file needs a look at their docs, under `dependency-docs`.",
  ),
});
