import type { Config } from "../../../project/config/schema.ts";

export const IMPLEMENTER = "tdd-implementer";
const TEST_WRITER = "tdd-test-writer";
/** The auditor, and Claude Code's catch-all, which has no role and so may be the one that wrote the tests. */
const NOT_IMPLEMENTERS = ["tdd-test-auditor", "general-purpose"];
/** What Codex calls a subagent that has no name. */
const UNNAMED = "default";

export function isTestWriter({ tdd }: Config, subagent: string): boolean {
  return isOneOf([TEST_WRITER, ...tdd.testWriters], subagent);
}

/** Whether a caller may write source in GREEN. A team's own subagents may, until it names the ones that do. */
export function mayImplement(config: Config, subagent: string | undefined): boolean {
  const { implementers } = config.tdd;
  if (subagent === undefined || isOneOf([UNNAMED, IMPLEMENTER, ...(implementers ?? [])], subagent))
    return true;
  return !implementers && !isTestWriter(config, subagent) && !isOneOf(NOT_IMPLEMENTERS, subagent);
}

/** A subagent that comes from a plugin is called `<plugin>:<name>`. */
function isOneOf(names: readonly string[], subagent: string): boolean {
  return names.some((name) => `:${subagent}`.toLowerCase().endsWith(`:${name.toLowerCase()}`));
}
