import * as v from "valibot";

export const knowledgeSettings = v.strictObject({});
