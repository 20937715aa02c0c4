import path from "node:path";
import { resolveLinks } from "../files/paths.ts";
import { getStats } from "../files/read.ts";
import { GuardlintError, hasErrorCode } from "../errors.ts";
import { loadPackage } from "../lazy.ts";
import { findGitDir, isGitDir } from "./git-dir.ts";

interface GitOptions {
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
}

const OWN_SETTINGS = {
  // Otherwise `git status` takes the index lock, and can fail a git command that the user runs beside us.
  GIT_OPTIONAL_LOCKS: "0",
  // A hook inherits these from the git that runs it, as under Magit, and then `*.ts` would match nothing.
  GIT_LITERAL_PATHSPECS: "0",
  GIT_GLOB_PATHSPECS: "0",
  GIT_NOGLOB_PATHSPECS: "0",
  GIT_ICASE_PATHSPECS: "0",
  // A git hook inherits these too, and then a question about a submodule would go to the repository around it.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
};

/** The index that a commit's hook was given, unless it is another repository's. */
function getInheritedIndex(cwd: string): string | undefined {
  const index = process.env.GIT_INDEX_FILE;
  if (!index) return undefined;
  const folder = resolveLinks(path.dirname(path.resolve(cwd, index)));
  const isForeign = folder !== findGitDir(cwd)?.gitDir && (!path.isAbsolute(index) || isGitDir(folder));
  return isForeign ? undefined : index;
}

function spawnGit(cwd: string, args: readonly string[], { input, env }: GitOptions) {
  // Loaded here, since it costs milliseconds and most hook calls start no process.
  const { spawnSync } = loadPackage("node:child_process") as typeof import("node:child_process");
  const result = spawnSync("git", args, {
    cwd,
    input,
    env: { ...process.env, ...OWN_SETTINGS, GIT_INDEX_FILE: getInheritedIndex(cwd), ...env },
    maxBuffer: Infinity,
    windowsHide: true,
  });
  if (result.error && result.status === null) {
    // The code is the same for a missing program and a missing folder.
    const isMissing = hasErrorCode(result.error, "ENOENT") && getStats(cwd) !== undefined;
    const reason = isMissing ? "it is not on the PATH." : result.error.message;
    throw new GuardlintError(`Could not run git in ${cwd}: ${reason}`, { cause: result.error });
  }
  return result;
}

/** Git's output as bytes. Throws when git fails. */
export function gitBytes(cwd: string, args: readonly string[], options: GitOptions = {}): Buffer {
  const { status, stdout, stderr } = spawnGit(cwd, args, options);
  if (status === 0) return stdout;
  const command = args.find((word) => /^\w[\w-]*$/.test(word)) ?? "";
  throw new GuardlintError(`git ${command} failed: ${stderr.toString().trim()}`);
}

/** Git's output without its last line end. Throws when git fails. */
export function git(cwd: string, args: readonly string[], options?: GitOptions): string {
  return toOutput(gitBytes(cwd, args, options));
}

/** For a question that git answers with its exit code: `undefined` means no. Throws only when git cannot start. */
export function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): string | undefined {
  const { status, stdout } = spawnGit(cwd, args, options);
  return status === 0 ? toOutput(stdout) : undefined;
}

/** `git grep`, for which exit code 1 means no match and no failure. */
export function grep(cwd: string, args: readonly string[]): string {
  const { status, stdout, stderr } = spawnGit(cwd, ["grep", ...args], {});
  if (status !== 0 && status !== 1) throw new GuardlintError(`git grep failed: ${stderr.toString().trim()}`);
  return toOutput(stdout);
}

/** The fields of a command that was given `-z`. */
export function splitNul(output: string | undefined): string[] {
  return output?.split("\0").filter((field) => field !== "") ?? [];
}

function toOutput(bytes: Buffer): string {
  return bytes.toString().replace(/\n$/, "");
}
