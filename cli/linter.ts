import { createProjectLinter, type LinterOptions, type ProjectLinter } from "../src/lint/project-linter.ts";

/** A linter that uses `recommended` in a project with no ESLint config. */
export function createLinter(options: Omit<LinterOptions, "getPreset" | "getTeamConfig">): ProjectLinter {
  const getPreset = async () => (await import("../configs/plugin.ts")).default.configs.recommended;
  const getTeamConfig = async (root: string) =>
    (await import("../configs/team-rules.ts")).createReviewConfig(root);
  return createProjectLinter({ ...options, getPreset, getTeamConfig });
}
