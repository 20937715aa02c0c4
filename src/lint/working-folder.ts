/**
 * Runs `work` with `folder` as the working folder. Configs and other plugins read files from there, and the verdict
 * must not depend on where a command was started. Await one call before the next.
 */
export async function withWorkingFolder<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const previous = unlessGone(() => process.cwd()) ?? folder;
  enter(folder);
  try {
    return await work();
  } finally {
    enter(previous);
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
