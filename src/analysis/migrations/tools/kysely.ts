// https://kysely.dev/docs/migrations
import { defineVersionedTool } from "../versioned/define.ts";
import { readStamp, SILENTLY_IGNORED } from "../versioned/layout.ts";
import { exportsUp, importsPackage, normalizeScript, SCRIPT, SCRIPT_PLACE } from "../versioned/scripts.ts";

const THROWS = "The migrator throws on every database that has run it.";

export const kysely = defineVersionedTool({
  name: "Kysely",
  file: SCRIPT,
  place: SCRIPT_PLACE,
  identify({ match: [name = ""], readText, dependsOn }) {
    const text = readText();
    const isKyselys = () =>
      importsPackage(text, "kysely") || (text.includes(".execute(") && dependsOn("kysely"));
    if (!exportsUp(text) || !isKyselys()) return undefined;
    const digits = /^\d+/.exec(name)?.[0];
    // Its manual names them with ISO dates.
    const stamp =
      /^\d{4}-\d\d-\d\d(?:[T_-]\d\d[:-]?\d\d[:-]?\d\d)?/.exec(name)?.[0].replace(/\D/g, "") ?? digits;
    // Without a number, the project has a provider of its own that gives the order.
    return { id: name, version: digits && name, time: readStamp(stamp ?? "", "any") };
  },
  compare: (a, b) => a.localeCompare(b, "en"),
  normalize: normalizeScript,
  appliesLate: /allowUnorderedMigrations *: *[^f ]/,
  create: "(names sort as text, so `10_` comes before `9_`)",
  effects: {
    edited: SILENTLY_IGNORED,
    deleted: THROWS,
    renamed: THROWS,
    repeated: "The migrator silently keeps only one of them.",
    late: "The migrator throws on every database that has run that one.",
  },
});
