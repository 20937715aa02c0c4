import path from "node:path";
import { readSource } from "../../platform/files/read.ts";
import { writeJson } from "../../platform/files/write.ts";
import { getWorktreeStatePath, type Repository } from "../../platform/git/repository.ts";
import { tryGit } from "../../platform/git/run.ts";
import {
  checkpointSchema,
  listChangesSince,
  takeCheckpoint,
  toCheckpoint,
  type Checkpoint,
} from "../ledger/checkpoint.ts";
import type { Content } from "../ledger/content.ts";
import { readStateFile, STATE_VERSION } from "../ledger/state-file.ts";
import type { Workspace } from "../ledger/store.ts";
import { createClassifier } from "./files.ts";
import { PHASES } from "./phases.ts";
import { readTddState, writeTddState, type TddState } from "./state.ts";

/** `allowed` is what the phases so far were free to write. `validated` is what the full suite last passed on. */
type Name = "allowed" | "validated";

const getFile = (repository: Repository, name: Name) => getWorktreeStatePath(repository, `tdd-${name}.json`);

export function readCheckpoint(repository: Repository, name: Name): Checkpoint | undefined {
  return readStateFile(getFile(repository, name), checkpointSchema);
}

/** Stores the next state, and what the phase up to now was free to write. Call it under `withWorkflowLock`. */
export function enterPhase(workspace: Workspace, next: TddState, { hasSuitePassed = false } = {}): void {
  const { repository, config } = workspace;
  const save = (name: Name, checkpoint: Checkpoint) => {
    writeJson(getFile(repository, name), { version: STATE_VERSION, ...checkpoint });
  };
  const { writes } = PHASES[readTddState(repository).phase];
  const classify = createClassifier(config);
  const isShut = (file: string) => {
    const kind = classify(file);
    return kind !== undefined && !writes.includes(kind) && !hasSuitePassed;
  };
  const now = takeCheckpoint(repository);
  // Moving on does not excuse what was written against the phase, so those files keep their earlier ids.
  const earlier = readCheckpoint(repository, "allowed") ?? toCheckpoint(repository, "HEAD");
  const files = [
    ...now.files.filter(([file]) => !isShut(file)),
    ...earlier.files.filter(([file]) => isShut(file)),
  ];
  save("allowed", { ...now, files });
  if (hasSuitePassed) save("validated", now);
  // Without a base, so that the next ticket's changes are not taken for a rebase of this one's.
  if (next.phase === "LIFTED") save("validated", { files: now.files });
  writeTddState(repository, next);
}

/** The wanted files whose code has changed. A test runner writes snapshots, and a commit hook formats, in any phase. */
export function listCodeChanges(
  repository: Repository,
  checkpoint: Checkpoint,
  now: Content,
  isWanted: (file: string) => boolean,
): string[] {
  const { root } = repository;
  const ids = new Map(checkpoint.files);
  const withoutLayout = (text: string | undefined) => text?.replace(/[\s;,'"()]/g, "");
  const isOnlyFormatted = (file: string) => {
    const id = now.has(file) ? ids.get(file) : undefined;
    // Git holds the earlier text if it was ever staged, as it is before a commit hook runs.
    const before = id && tryGit(root, ["cat-file", "blob", id]);
    return before !== undefined && withoutLayout(before) === withoutLayout(readSource(path.join(root, file)));
  };
  return listChangesSince(repository, checkpoint, now, isWanted).filter(
    (file) => !file.endsWith(".snap") && !isOnlyFormatted(file),
  );
}
