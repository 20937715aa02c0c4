import * as v from "valibot";
import { nonEmptyString, pathOrGlob, setting } from "./fields.ts";

export const worktreeSettings = v.strictObject({
  envFiles: setting(
    v.array(pathOrGlob),
    [".env", ".env.local"],
    "Untracked files, or globs of them, to copy from the main checkout.",
  ),
  setup: setting(v.array(nonEmptyString), [], "Commands to run in a new worktree, such as `npm ci`."),
  branchPrefix: setting(
    v.string(),
    "",
    "What stands before the ticket in its branch's name, such as `feat/`.",
  ),
});
