import type { Guard } from "./guard.ts";

export const worktreeScopeGuard: Guard = { id: "worktree-scope" };
