// https://typeorm.io/docs/migrations/why
import { defineVersionedTool } from "../versioned/define.ts";
import { APPLIED_LATE, RUNS_AGAIN, SILENTLY_IGNORED } from "../versioned/layout.ts";
import { importsPackage, normalizeScript, SCRIPT, SCRIPT_PLACE } from "../versioned/scripts.ts";

export const typeorm = defineVersionedTool({
  name: "TypeORM",
  file: SCRIPT,
  place: SCRIPT_PLACE,
  identify({ readText, dependsOn }) {
    const text = readText();
    // Its `name` property, or else its class's name. Either must end in the time.
    const name =
      (/^\s*(?:(?:public|readonly)\s+)*(?:this\.)?name(?:\s*:\s*string)?\s*=\s*["'`]([^"'`\n]*\d{13})["'`]/m.exec(
        text,
      ) ?? /\bclass\s+(\S*\d{13})\b/.exec(text))?.[1];
    if (!name || !/\bup\s*\(/.test(text) || !(importsPackage(text, "typeorm") || dependsOn("typeorm")))
      return undefined;
    const version = name.slice(-13);
    // Some teams write a date there, whose last 13 digits are no Unix time.
    return { id: name, version, time: /\D1\d{12}$/.test(name) ? Number(version) : undefined };
  },
  normalize: normalizeScript,
  appliesLate: true,
  create: "(`typeorm migration:create <path>`)",
  effects: {
    edited: SILENTLY_IGNORED,
    deleted: "A fresh database silently never runs it, while existing ones keep its effect.",
    renamed: RUNS_AGAIN,
    repeated: "TypeORM refuses to run any migration while two share a name.",
    late: APPLIED_LATE,
  },
});
