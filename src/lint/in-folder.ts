import { getStats } from "../files/read.ts";

/**
 * Runs `work` with `folder` as the working folder. Configs and other plugins read files from there, and the verdict
 * must not depend on where a command was started. Await one call before the next.
 */
export async function inFolder<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const previous = process.cwd();
  const canEnter = previous !== folder && getStats(folder) !== undefined;
  if (canEnter) process.chdir(folder);
  try {
    return await work();
  } finally {
    if (canEnter && getStats(previous)) process.chdir(previous);
  }
}
