// https://github.com/golang-migrate/migrate/blob/master/MIGRATIONS.md
import { defineVersionedTool } from "../versioned/define.ts";
import { compareNumbers, dropLeadingZeros, readStamp, SILENTLY_IGNORED } from "../versioned/layout.ts";

export const golangMigrate = defineVersionedTool({
  name: "golang-migrate",
  // A further dot names a dialect, as in `1_users.mysql.up.sql`, and that is another tool's layout.
  file: /^(\d+)_[^.]*\.(up|down)\.sql$/,
  identify: ({ match: [digits = "", direction = ""] }) => ({
    id: `${dropLeadingZeros(digits)} ${direction}`,
    // Adding the way back for a merged migration changes no order.
    version: direction === "up" ? digits : undefined,
    time: readStamp(digits, "utc"),
  }),
  compare: compareNumbers,
  create: "(`migrate create -ext sql <name>`)",
  effects: {
    edited: SILENTLY_IGNORED,
    deleted:
      "A fresh database silently never runs it, and one that stands at its version can no longer migrate.",
    renamed:
      "A database stores only its highest number, so it skips a lower one and runs a higher one again.",
    repeated: "golang-migrate refuses to run any migration while two share a version.",
    late: "A database stores only its highest number, so one that has run that migration silently skips this one for ever.",
  },
});
