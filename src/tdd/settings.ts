import * as v from "valibot";

export const tddSettings = v.strictObject({});
