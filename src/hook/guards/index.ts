import { dependencyDocsGuard } from "./dependency-docs.ts";
import { destructiveGitGuard } from "./destructive-git.ts";
import { generatedMigrationGuard } from "./generated-migration.ts";
import { hookBypassGuard } from "./hook-bypass.ts";
import { ledgerOwnedGuard } from "./ledger-owned.ts";
import { lintGuard } from "./lint.ts";
import { selfModGuard } from "./self-mod.ts";
import { tddPhaseGuard } from "./tdd-phase.ts";
import { worktreeIntegrationGuard } from "./worktree-integration.ts";
import { worktreeScopeGuard } from "./worktree-scope.ts";
import type { Guard } from "../guard.ts";

/** In the order they run: lint is last, because it is the only slow one. */
export const guards: readonly Guard[] = [
  selfModGuard,
  hookBypassGuard,
  destructiveGitGuard,
  worktreeIntegrationGuard,
  generatedMigrationGuard,
  ledgerOwnedGuard,
  worktreeScopeGuard,
  tddPhaseGuard,
  dependencyDocsGuard,
  lintGuard,
];
