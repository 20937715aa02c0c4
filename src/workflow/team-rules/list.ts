import { readTeamRules } from "../../analysis/team-rules/load.ts";
import { getIdOfFile } from "../../analysis/team-rules/format/parse.ts";
import { describeFault, getTeamRuleId, type TeamRule } from "../../analysis/team-rules/rule.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { readEventsBackwards } from "../../project/events/read.ts";
import { proveRule } from "./faults.ts";

/** A file that does not load has no kind, level or message. */
export interface ListedRule extends Partial<Pick<TeamRule, "kind" | "level" | "message" | "source">> {
  id: string;
  file: string;
  /** In the event log, where a question counts as one. */
  blocks: number;
  /** With any of these, the rule is off. */
  faults: string[];
}

export function listRules(repository: Repository): ListedRule[] {
  const blocks = new Map<string | undefined, number>();
  for (const event of readEventsBackwards(repository))
    if (event?.verdict === "blocked") blocks.set(event.rule, (blocks.get(event.rule) ?? 0) + 1);
  const { rules, faults } = readTeamRules(repository.root);
  const listed = [
    ...rules.map((rule) => {
      const { id, file, kind, level, message, source } = rule;
      return {
        id,
        file,
        kind,
        level,
        message,
        source,
        faults: proveRule(rule, repository.root).map(describeFault),
      };
    }),
    ...faults.map((fault) => ({
      id: getIdOfFile(fault.file),
      file: fault.file,
      faults: [describeFault(fault)],
    })),
  ];
  return listed
    .map((each) => ({ ...each, blocks: blocks.get(getTeamRuleId(each)) ?? 0 }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}
