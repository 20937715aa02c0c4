import * as v from "valibot";

export const memorySettings = v.strictObject({});
