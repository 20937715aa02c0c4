// https://github.com/supabase/cli/tree/main/pkg/migration
import { isSideScript } from "../finding.ts";
import { defineVersionedTool } from "../versioned/define.ts";
import { readStamp, SILENTLY_IGNORED } from "../versioned/layout.ts";

const REFUSED = "`supabase db push` refuses every database that has run it.";

export const supabase = defineVersionedTool({
  name: "Supabase",
  file: /^(?:(\d+)_)?.*\.sql$/,
  place: /(?:^|[\\/])supabase[\\/]migrations[\\/][^\\/]+$/,
  identify({ match: [version], hasBeside }) {
    // drizzle-kit may write into the same folder, and then its journal decides.
    if (version === undefined || hasBeside(`meta/${version}_snapshot.json`)) return undefined;
    return { id: version, version, time: readStamp(version, "utc") };
  },
  appliesLate: /(db push|migration up).*--include-all/,
  skips: (name) => !/^\d+_/.test(name) && !isSideScript(name),
  create: "(`supabase migration new <name>`)",
  effects: {
    edited: SILENTLY_IGNORED,
    deleted: REFUSED,
    renamed: REFUSED,
    repeated: "A database stores each version once, so the second fails.",
    late: "`supabase db push` refuses it for every database that has run that one.",
  },
});
