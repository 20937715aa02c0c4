import type { Guard } from "./guard.ts";

export const destructiveGitGuard: Guard = { id: "destructive-git" };
