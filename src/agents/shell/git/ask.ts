import { isKnown } from "../../actions.ts";
import { tryGit } from "../../../platform/git/run.ts";

/** A question to git that only refines a verdict. Where git or the folder is missing, the answer is no. */
export function askGit(cwd: string, args: readonly string[]): string | undefined {
  try {
    return isKnown(cwd) ? tryGit(cwd, args, { env: { LC_ALL: "C" } }) : undefined;
  } catch {
    return undefined;
  }
}

/** Build output and scratch files govern nothing that is committed. A folder's name ends in `/`. */
export function isIgnoredByGit(root: string, name: string): boolean {
  return askGit(root, ["check-ignore", "--quiet", "--", `./${name}`]) !== undefined;
}
