// https://documentation.red-gate.com/fd/versioned-migrations-273973333.html
import { defineVersionedTool } from "../versioned/define.ts";
import { compareNumbers, dropLeadingZeros, readStamp } from "../versioned/layout.ts";

const FAILS = "Validation fails on every database that has run it.";

/** Repeatable migrations, `R__<text>.sql`, are meant to be edited. */
export const flyway = defineVersionedTool({
  name: "Flyway",
  file: /^V(\d+(?:[._]\d+)*)__.*\.sql$/,
  identify({ match: [written = ""] }) {
    const parts = written.split(/[._]/);
    const version = parts
      .map(dropLeadingZeros)
      .join(".")
      .replace(/(?:\.0)+$/, "");
    return { id: version, version, time: readStamp(parts.join(""), "any") };
  },
  compare: compareNumbers,
  // Its checksum is taken line by line.
  normalize: (text) => text.replace(/^\uFEFF|[\r\n]/g, ""),
  freezesName: true,
  appliesLate: /out[-_]?of[-_]?order[^a-z]{1,4}true/,
  create: "(`V<next version>__<text>.sql`)",
  effects: {
    edited: FAILS,
    deleted: FAILS,
    renamed: FAILS,
    repeated: "Flyway refuses to run any migration while two share a version.",
    late: "Validation fails on every database that has run that one.",
  },
});
