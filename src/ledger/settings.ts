import * as v from "valibot";

export const ledgerSettings = v.strictObject({});
