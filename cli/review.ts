import type { ProjectLinter } from "../src/lint/project-linter.ts";
import { reviewChanges } from "../src/lint/review.ts";
import type { Review, ReviewRequest } from "../src/lint/service.ts";
import { createLinter } from "./linter.ts";

let current: { key: string; linter: ProjectLinter } | undefined;

/** This process's linter for hooks. It is kept, with the configs that it has loaded, while the settings stay. */
export function getHookLinter(extraRules: readonly string[]): ProjectLinter {
  const key = extraRules.join();
  if (current?.key !== key) current = { key, linter: createLinter({ extraRules }) };
  return current.linter;
}

export function reviewHere(request: ReviewRequest): Promise<Review> {
  return reviewChanges(getHookLinter(request.extraRules), request);
}

/** In the hook's own process, where a config or plugin that prints would spoil the answer to the client. */
export async function reviewWithoutOutput(request: ReviewRequest): Promise<Review> {
  const streams = [process.stdout, process.stderr];
  for (const stream of streams) stream.write = () => true;
  // As in the worker, since a config may read files from the working folder.
  process.chdir(request.root);
  try {
    return await reviewHere(request);
  } finally {
    for (const stream of streams) Reflect.deleteProperty(stream, "write");
  }
}
