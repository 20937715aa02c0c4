import type { Action, ReadAction } from "../../../agents/actions.ts";
import { getStats } from "../../../platform/files/read.ts";

export interface Origin {
  file: string;
  /** It does not exist yet, and a program of the same command writes it. */
  isAboutToBeWritten?: boolean;
}

/** Each read looks back this far, so that a command over thousands of files stays quick. */
const MAX_ACTIONS = 500;

/** The file whose text a read gets, with the command's own copies followed. None for text that the agent typed. */
export function findOrigin(read: ReadAction, actions: readonly Action[]): Origin | undefined {
  let file = read.path;
  const earlier = actions.length > MAX_ACTIONS ? [] : actions.slice(0, actions.indexOf(read));
  for (const action of earlier.reverse()) {
    if (action.kind !== "write" || action.path !== file) continue;
    const source = action.copiedFrom ?? action.movedFrom ?? action.linkedTo;
    if (source !== undefined) file = source;
    else if (!getStats(file) && !earlier.some((each) => isPlacedAt(each, file)))
      return action.text === undefined ? { file, isAboutToBeWritten: true } : undefined;
  }
  return { file };
}

function isPlacedAt(action: Action, file: string): boolean {
  return (
    action.kind === "write" && action.path === file && (action.copiedFrom ?? action.movedFrom) !== undefined
  );
}
