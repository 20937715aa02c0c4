import type { Guard } from "./guard.ts";

export const lintGuard: Guard = { id: "lint" };
