import { isKnown } from "../../agents/actions.ts";
import { tryGit } from "../../git/run.ts";

/** A question to git that only refines a verdict. Where git or the folder is missing, the answer is no. */
export function askGit(cwd: string, args: readonly string[]): string | undefined {
  try {
    return isKnown(cwd) ? tryGit(cwd, args) : undefined;
  } catch {
    return undefined;
  }
}
