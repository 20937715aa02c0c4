import { AsyncLocalStorage } from "node:async_hooks";
import { diskView, type FileView, type PendingWrites } from "./view.ts";

interface CommitSubject {
  kind: "commit";
  commit: string;
  branch?: string;
  /** Set to judge it as on the day that it was made: by this time, and against the named base alone. */
  madeAt?: number;
}

/** What a lint run judges. ESLint gives a rule one file; this tells it the state of all the others. */
export interface LintScope {
  /** The files as judged, `pending` included. */
  view: FileView;
  subject: { kind: "working-tree" } | { kind: "index" } | CommitSubject;
  pending: PendingWrites;
  /** The base that the caller named with `--base` or `GUARDLINT_BASE`. */
  base: string | undefined;
}

// The CLI and the project's ESLint config each load their own copy of this module, so the copies meet on a global.
const SHARED = Symbol.for("guardlint.lint-scope");
const storage = ((globalThis as { [SHARED]?: AsyncLocalStorage<LintScope> })[SHARED] ??=
  new AsyncLocalStorage());

/** The scope that the CLI set, or else the working tree as plain ESLint and an editor see it. */
export function getLintScope(): LintScope {
  return (
    storage.getStore() ?? {
      view: diskView,
      subject: { kind: "working-tree" },
      pending: new Map(),
      base: process.env.GUARDLINT_BASE || undefined,
    }
  );
}

export function runInLintScope<T>(scope: Partial<LintScope>, work: () => T): T {
  return storage.run({ ...getLintScope(), ...scope }, work);
}

/** The present, for what is judged. */
export function getNow(): number {
  const { subject } = getLintScope();
  return (subject.kind === "commit" ? subject.madeAt : undefined) ?? Date.now();
}

/** Whether the CLI set the scope, which then lasts for one request. */
export function isLintScopeSet(): boolean {
  return storage.getStore() !== undefined;
}
