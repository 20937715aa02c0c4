import type { Guard } from "./guard.ts";

export const generatedMigrationGuard: Guard = { id: "generated-migration" };
