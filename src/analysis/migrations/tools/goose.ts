// https://pressly.github.io/goose/documentation/annotations/
import { defineVersionedTool } from "../versioned/define.ts";
import {
  compareNumbers,
  dropLeadingZeros,
  readStamp,
  RUNS_AGAIN,
  SILENTLY_IGNORED,
} from "../versioned/layout.ts";

export const goose = defineVersionedTool({
  name: "goose",
  file: /^(\d+)_.*\.sql$/,
  identify({ match: [digits = ""], readText }) {
    if (!/^\uFEFF?--\s*\+goose\s+up\b/im.test(readText())) return undefined;
    return { id: dropLeadingZeros(digits), version: digits, time: readStamp(digits, "utc") };
  },
  compare: compareNumbers,
  appliesLate: /-allow-missing|WithAllowMissing|WithAllowOutofOrder[(][^f]/,
  create: "(`goose create <name> sql`)",
  effects: {
    edited: SILENTLY_IGNORED,
    deleted: "A fresh database silently never runs it, while existing ones keep its effect.",
    renamed: RUNS_AGAIN,
    repeated: "goose refuses to run any migration while two share a version.",
    late: "`goose up` fails on every database that has run that one.",
  },
});
