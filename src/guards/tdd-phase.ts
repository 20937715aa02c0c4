import type { Guard } from "./guard.ts";

export const tddPhaseGuard: Guard = { id: "tdd-phase" };
