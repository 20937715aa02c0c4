import { createProjectLinter, type LinterOptions, type ProjectLinter } from "../src/lint/project-linter.ts";

/** A linter that uses `recommended` in a project with no ESLint config. */
export function createLinter(options: Omit<LinterOptions, "getPreset">): ProjectLinter {
  const getPreset = async () => (await import("../configs/plugin.ts")).default.configs.recommended;
  return createProjectLinter({ ...options, getPreset });
}
