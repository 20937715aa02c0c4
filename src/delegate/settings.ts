import * as v from "valibot";

export const delegateSettings = v.strictObject({});
