// The CLI and the project's config each load a copy of this module.
const ROOT = Symbol.for("guardlint.reviewed-root");
const shared = globalThis as { [ROOT]?: string };

/** The repository whose file guardlint itself is linting. Its config may lie outside it, or be a copy. */
export function getReviewedRoot(): string | undefined {
  return shared[ROOT];
}

/**
 * Runs `work` with `folder` as the working folder. Configs and other plugins read files from there, and the verdict
 * must not depend on where a command was started. Await one call before the next.
 */
export async function withWorkingFolder<T>(
  { root, folder }: { root: string; folder: string },
  work: () => Promise<T>,
): Promise<T> {
  const previous = unlessGone(() => process.cwd()) ?? folder;
  enter(folder);
  shared[ROOT] = root;
  try {
    return await work();
  } finally {
    enter(previous);
    shared[ROOT] = undefined;
  }
}

function enter(folder: string): void {
  unlessGone(() => {
    process.chdir(folder);
  });
}

/** An agent may have removed the folder that it stands in, and may be about to make the one that it writes to. */
function unlessGone<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
