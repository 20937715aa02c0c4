// The hook cannot afford the parsers, so it keeps what they made of the rule files.
import path from "node:path";
import { getPackageRoot } from "../../platform/files/package.ts";
import { getStamp, listFolder, readBytes } from "../../platform/files/read.ts";
import { getWorktreeStatePath, type Repository } from "../../platform/git/repository.ts";
import { isRuleFileName, RULES_FOLDER, type RuleFault, type TeamRule } from "./rule.ts";

export interface TeamRules {
  /** Those that load, which may yet fail their examples. */
  rules: TeamRule[];
  faults: RuleFault[];
}

/** The working tree's rules, as `readTeamRules` gives them. They are parsed only when a rule file or guardlint has changed. */
export async function loadTeamRules(repository: Repository): Promise<TeamRules> {
  const folder = path.join(repository.root, RULES_FOLDER);
  const names = listFolder(folder).filter(isRuleFileName);
  if (names.length === 0) return { rules: [], faults: [] };
  // Every build writes the schema anew.
  const version = getStamp(path.join(getPackageRoot(), "dist/schema.json")) ?? "";
  const key = [version, ...names.map((name) => `${name}:${getStamp(`${folder}/${name}`) ?? ""}`)].join("/");
  const file = getWorktreeStatePath(repository, "team-rules.json");
  const stored = readStored(file);
  if (stored?.key === key) return stored;
  return (await import("./store.ts")).parseAndStore(repository.root, file, key);
}

function readStored(file: string): (TeamRules & { key: string }) | undefined {
  try {
    return JSON.parse(readBytes(file)?.toString() ?? "null") as TeamRules & { key: string };
  } catch {
    // A damaged copy is made anew.
    return undefined;
  }
}
