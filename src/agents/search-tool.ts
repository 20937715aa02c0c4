import path from "node:path";
import type { ReadAction } from "./actions.ts";
import { getFilled, getString } from "./payload.ts";
import type { ToolReader } from "./tools.ts";

/** A tool that runs ripgrep on what one of `pathKeys` names. Only a glob takes it into files that git ignores. */
export function searchTool(...pathKeys: string[]): ToolReader {
  return (input, { cwd }) => {
    const named = getFilled(input, ...pathKeys);
    const glob = getFilled(input, "glob", "include", "include_pattern");
    if (named === undefined && glob === undefined) return [];
    const read: ReadAction = { kind: "read", path: path.resolve(cwd, named ?? "."), via: "tool" };
    const mode = getString(input, "output_mode") ?? "content";
    if (mode === "count" || mode === "files_with_matches" || input.names_only === true)
      read.shows = "nothing";
    if (glob !== undefined)
      read.search = { patterns: [getString(input, "pattern") ?? ""], include: [glob], exclude: [] };
    return [read];
  };
}
