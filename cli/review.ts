import type { ProjectLinter } from "../src/lint/project-linter.ts";
import { reviewAndRecordEdit } from "../src/lint/edit-review.ts";
import type { Review, ReviewRequest } from "../src/lint/service.ts";
import { createLinter } from "./linter.ts";

let current: { key: string; linter: ProjectLinter } | undefined;

/** This process's linter for hooks. It is kept, with the configs that it has loaded, while the settings stay. */
export function getHookLinter(extraRules: readonly string[]): ProjectLinter {
  const key = extraRules.join();
  if (current?.key !== key) current = { key, linter: createLinter({ extraRules }) };
  return current.linter;
}

export function getLoadedConfigs(): ReadonlySet<string | undefined> {
  return current?.linter.loadedConfigs ?? new Set();
}

export function reviewHere(request: ReviewRequest): Promise<Review> {
  return reviewAndRecordEdit(getHookLinter(request.extraRules), request);
}
