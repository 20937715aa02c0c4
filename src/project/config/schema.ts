import * as v from "valibot";
import { delegateSettings } from "./delegate.ts";
import { knowledgeSettings } from "./knowledge.ts";
import { ledgerSettings } from "./ledger.ts";
import { memorySettings } from "./memory.ts";
import { tddSettings } from "./tdd.ts";
import { worktreeSettings } from "./worktree.ts";
import { nonEmptyString, pathOrGlob, setting } from "./fields.ts";

/** Every guard, with its mode where the config gives none. */
const DEFAULT_GUARD_MODES = {
  lint: "block",
  "self-mod": "block",
  "hook-bypass": "block",
  "destructive-git": "block",
  "destructive-database": "ask",
  "worktree-integration": "block",
  "generated-migration": "block",
  "generated-file": "block",
  "secret-file": "block",
  "weakened-check": "ask",
  "banned-package": "block",
  team: "block",
  "ledger-owned": "block",
  "worktree-scope": "block",
  "tdd-phase": "block",
  "dependency-docs": "off",
} as const;

export type GuardId = keyof typeof DEFAULT_GUARD_MODES;
export type GuardMode = v.InferOutput<typeof guardMode>;

const guardMode = v.picklist(["block", "ask", "warn", "off"]);

const guardModes = Object.fromEntries(
  Object.entries(DEFAULT_GUARD_MODES).map(([id, mode]) => [id, v.optional(guardMode, mode)]),
) as Record<GuardId, v.OptionalSchema<typeof guardMode, GuardMode>>;

const lintSettings = v.strictObject({
  extraRules: setting(
    v.array(nonEmptyString),
    [],
    "Other plugins' rule ids that `file`, `hook` and `check` report too.",
  ),
});

export const configSchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: setting(v.literal(1), 1, "The version of this file's format."),
  defaultBranch: setting(
    nonEmptyString,
    undefined,
    "The branch that work is merged into. Default: origin/HEAD, main, master.",
  ),
  protect: setting(
    v.array(pathOrGlob),
    [],
    "More globs, from the repository's root, that no agent may change.",
  ),
  guards: setting(
    v.strictObject(guardModes),
    {},
    "Whether each guard blocks, asks the person, warns or is off.",
  ),
  lint: setting(lintSettings, {}, "What the CLI and the hook lint for."),
  ledger: setting(ledgerSettings, {}, "The task ledger."),
  tdd: setting(tddSettings, {}, "Test-driven phases."),
  worktree: setting(worktreeSettings, {}, "What `worktree new` sets up."),
  delegate: setting(delegateSettings, {}, "Handing a spec to another agent."),
  memory: setting(memorySettings, {}, "The memory that is synced into instruction files."),
  docs: setting(knowledgeSettings, {}, "The knowledge base."),
});

export type Config = v.InferOutput<typeof configSchema>;
