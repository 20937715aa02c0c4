import * as v from "valibot";

export const worktreeSettings = v.strictObject({});
