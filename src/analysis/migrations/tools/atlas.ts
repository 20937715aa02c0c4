// https://atlasgo.io/concepts/migration-directory-integrity
import { defineVersionedTool } from "../versioned/define.ts";
import { readStamp } from "../versioned/layout.ts";
import { generatesOneFile } from "../versioned/marker-file.ts";

const SUM_FILE = "atlas.sum";
const DRIFTS = `It no longer fits ${SUM_FILE}, and a new sum would only hide that existing databases ran something else.`;

export const atlas = defineVersionedTool({
  name: "Atlas",
  file: /^(\d+)(?:_.*)?(?<!\.up|\.down)\.sql$/,
  identify: ({ match: [version = ""], hasBeside }) =>
    hasBeside(SUM_FILE) ? { id: version, version, time: readStamp(version, "utc") } : undefined,
  // Its sum covers each name and each byte.
  normalize: (text) => text.replaceAll("\r\n", "\n"),
  freezesName: true,
  appliesLate: /exec[-_]order[^a-z]{1,6}non[-_]linear/,
  create: "(`atlas migrate diff` or `atlas migrate new`)",
  effects: {
    edited: DRIFTS,
    deleted: DRIFTS,
    renamed: DRIFTS,
    repeated: "A database stores each version once.",
    late: "`atlas migrate apply` refuses it for every database that has run that one.",
  },
  generated: generatesOneFile(
    SUM_FILE,
    "Atlas",
    "After a change to an unmerged migration, or a merge, run `atlas migrate hash`.",
  ),
});
