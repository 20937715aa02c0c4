/** Lints for the hook, in the resident worker where there is one. */
export interface LintService {
  /** Starts the worktree's worker without waiting for it. */
  warm(root: string): Promise<void>;
}
