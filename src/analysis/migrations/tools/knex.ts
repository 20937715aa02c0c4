// https://knexjs.org/guide/migrations.html
import { defineVersionedTool } from "../versioned/define.ts";
import { APPLIED_LATE, readStamp, RUNS_AGAIN, SILENTLY_IGNORED } from "../versioned/layout.ts";
import { exportsUp, importsPackage, normalizeScript, SCRIPT, SCRIPT_PLACE } from "../versioned/scripts.ts";

const THROWS = "Knex throws on every database that has run it, since its folder counts as corrupt.";

export const knex = defineVersionedTool({
  name: "Knex",
  file: new RegExp(`(${SCRIPT.source})`),
  place: SCRIPT_PLACE,
  identify({ match: [name = ""], readText, dependsOn }) {
    const text = readText();
    const usesKnex = /\bknex\b|\.schema\b/i.test(text) && !text.includes(".execute(");
    if (!exportsUp(text) || !(importsPackage(text, "knex") || (usesKnex && dependsOn("knex"))))
      return undefined;
    return { id: name, version: name, time: readStamp(/^\d*/.exec(name)?.[0] ?? "", "any") };
  },
  normalize: normalizeScript,
  appliesLate: true,
  create: "(`knex migrate:make <name>`)",
  effects: {
    edited: SILENTLY_IGNORED,
    deleted: THROWS,
    renamed: THROWS,
    repeated: RUNS_AGAIN,
    late: APPLIED_LATE,
  },
});
