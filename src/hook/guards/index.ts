import type { Config, GuardId } from "../../project/config/schema.ts";
import type { ActiveGuard, Guard } from "../guard.ts";
import { bannedPackageGuard } from "./banned-package.ts";
import { dependencyDocsGuard } from "./dependency-docs.ts";
import { destructiveDatabaseGuard } from "./destructive-database.ts";
import { destructiveGitGuard, keepCopiesGuard } from "./destructive-git.ts";
import { generatedFileGuard } from "./generated-file.ts";
import { generatedMigrationGuard } from "./generated-migration.ts";
import { hookBypassGuard } from "./hook-bypass.ts";
import { ledgerOwnedGuard } from "./ledger-owned.ts";
import { lintGuard } from "./lint.ts";
import { secretFileGuard } from "./secret-file.ts";
import { selfModGuard } from "./self-mod.ts";
import { tddPhaseGuard } from "./tdd-phase.ts";
import { teamGuard } from "./team.ts";
import { weakenedCheckGuard } from "./weakened-check.ts";
import { worktreeIntegrationGuard } from "./worktree-integration.ts";
import { worktreeScopeGuard } from "./worktree-scope.ts";

export const guards: readonly Guard[] = [
  selfModGuard,
  hookBypassGuard,
  destructiveGitGuard,
  destructiveDatabaseGuard,
  worktreeIntegrationGuard,
  generatedMigrationGuard,
  generatedFileGuard,
  secretFileGuard,
  weakenedCheckGuard,
  ledgerOwnedGuard,
  worktreeScopeGuard,
  tddPhaseGuard,
  bannedPackageGuard,
  dependencyDocsGuard,
  teamGuard,
  lintGuard,
  keepCopiesGuard,
];

/** The guards that the settings leave on, in the order they run. */
export function createGuards(config: Config, available = guards): ActiveGuard[] {
  return available
    .flatMap((guard) => {
      const mode = config.guards[guard.id as GuardId];
      return mode === "off" ? [] : { ...guard, mode };
    })
    .sort((a, b) => Number(a.runsLast ?? false) - Number(b.runsLast ?? false));
}
