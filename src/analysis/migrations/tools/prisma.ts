// https://www.prisma.io/docs/orm/prisma-migrate/understanding-prisma-migrate/migration-histories
import { defineVersionedTool } from "../versioned/define.ts";
import { APPLIED_LATE, readStamp, RUNS_AGAIN } from "../versioned/layout.ts";
import { generatesOneFile } from "../versioned/marker-file.ts";

const LOCK_FILE = "migration_lock.toml";

export const prisma = defineVersionedTool({
  name: "Prisma",
  file: /^((\d*)[^/]*)\/migration\.sql$/,
  depth: 2,
  identify({ match: [name = "", digits = ""], folder, hasBeside }) {
    const isPrismas = hasBeside(LOCK_FILE) || /(?:^|\/)prisma\/(?:.+\/)?migrations$/.test(folder);
    return isPrismas ? { id: name, version: name, time: readStamp(digits, "utc") } : undefined;
  },
  // Its checksum forgives line ends, and nothing else.
  normalize: (text) => text.replaceAll("\r\n", "\n"),
  appliesLate: true,
  create: "(`prisma migrate dev --create-only`)",
  effects: {
    edited:
      "Even a comment or a final newline changes its checksum: `migrate deploy` never runs it again, and `migrate dev` demands a reset of the database.",
    deleted: "A fresh database gets another schema, and `migrate dev` demands a reset of existing ones.",
    renamed: RUNS_AGAIN,
    repeated: RUNS_AGAIN,
    late: APPLIED_LATE,
  },
  generated: generatesOneFile(
    LOCK_FILE,
    "Prisma Migrate",
    "It names the kind of database that the migrations are for. Leave it as it is: another kind needs a new history, which a person starts.",
  ),
});
