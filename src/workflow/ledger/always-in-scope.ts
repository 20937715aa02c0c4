import path from "node:path";
import type { Config } from "../../project/config/schema.ts";
import { resolveLinks, toRelative } from "../../platform/files/paths.ts";
import { ANTI_PATTERNS_FILE, MEMORY_STORE } from "../../project/paths/memory.ts";
import { DEFAULT_TARGETS } from "../memory/clients.ts";
import type { Ledger } from "./format.ts";
import { HANDOFF_FOLDER, LEDGER_FOLDER } from "../../project/paths/ledger.ts";
import { isAtOrBelow, normalizePattern } from "./patterns.ts";

const WORKFLOW_PLACES = [
  LEDGER_FOLDER,
  "docs/prd",
  "docs/spec",
  "docs/notes",
  HANDOFF_FOLDER,
  ".guardlint/approvals",
  ".guardlint/rules",
  path.posix.dirname(MEMORY_STORE),
  ANTI_PATTERNS_FILE,
];

const LOCK_FILES = new Set([
  "package-lock.json",
  "npm-shrinkwrap.json",
  "pnpm-lock.yaml",
  "yarn.lock",
  "bun.lock",
  "bun.lockb",
  "deno.lock",
  "Podfile.lock",
  "Gemfile.lock",
]);

/** Matches the workflow's own files and lock files, which belong to every task. Other guards may still protect them. */
export function createWorkflowFileMatcher(
  root: string,
  config: Config,
  ledger?: Ledger,
): (file: string) => boolean {
  const named = [
    ...(config.memory.targets ?? DEFAULT_TARGETS),
    config.memory.glossary,
    ...(ledger?.prd ? [ledger.prd] : []),
  ];
  const places = [
    ...WORKFLOW_PLACES,
    ...named.map(normalizePattern),
    // CLAUDE.md is often a link, and a write to it changes the file behind it.
    ...named.map((file) => toRelative(root, resolveLinks(path.join(root, file)))),
  ];
  return (file) =>
    LOCK_FILES.has(path.posix.basename(file)) ||
    places.some((place) => isAtOrBelow(place, file.normalize("NFC")));
}
