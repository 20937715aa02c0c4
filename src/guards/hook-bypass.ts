import type { Guard } from "./guard.ts";

export const hookBypassGuard: Guard = { id: "hook-bypass" };
