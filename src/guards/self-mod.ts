import type { Guard } from "./guard.ts";

export const selfModGuard: Guard = { id: "self-mod" };
