import type { LintService } from "../src/lint/service.ts";

export const lintService: LintService = { warm: () => Promise.resolve() };
