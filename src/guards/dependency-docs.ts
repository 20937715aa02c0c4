import type { Guard } from "./guard.ts";

export const dependencyDocsGuard: Guard = { id: "dependency-docs" };
