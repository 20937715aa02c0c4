import type { Guard } from "./guard.ts";

export const worktreeIntegrationGuard: Guard = { id: "worktree-integration" };
