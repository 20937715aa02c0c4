import path from "node:path";
import type { Action, WriteAction } from "./actions.ts";
import type { ToolUse } from "./call.ts";
import type { Replacement } from "./edits/replacement.ts";
import { getFilled, type Payload } from "./payload.ts";

export type ToolReader = (input: Payload, use: ToolUse) => Action[];

/** A tool that runs `command`, in the folder that one of `folderKeys` names. */
export function shellTool(...folderKeys: string[]): ToolReader {
  return (input, { cwd }) => {
    const command = getFilled(input, "command");
    const folder = getFilled(input, ...folderKeys) ?? ".";
    return command === undefined ? [] : [{ kind: "run", command, cwd: path.resolve(cwd, folder) }];
  };
}

/** A tool that reads or deletes what one of `pathKeys` names. */
export function pathTool(kind: "read" | "delete", ...pathKeys: string[]): ToolReader {
  return (input, { cwd }) => {
    const file = getFilled(input, ...pathKeys);
    return file === undefined ? [] : [{ kind, path: path.resolve(cwd, file), via: "tool" }];
  };
}

/** What a file will hold after a tool's call; `undefined` if the call will fail, or that cannot be known. */
type Prediction = (input: Payload, file: string) => string | undefined;

/** A tool that writes the file that one of `pathKeys` names. */
export function writeTool(predict: Prediction, ...pathKeys: string[]): ToolReader {
  return (input, use) => {
    const named = getFilled(input, ...pathKeys);
    if (named === undefined) return [];
    const file = path.resolve(use.cwd, named);
    return [toWrite(file, use, () => predict(input, file))];
  };
}

export function toWrite(file: string, { hasRun }: ToolUse, predict: () => string | undefined): WriteAction {
  const write = { kind: "write", path: file, via: "tool" } as const;
  try {
    const text = hasRun ? undefined : predict();
    return text === undefined ? write : { ...write, text };
  } catch {
    // The file is unreadable or too large. Its path is guarded all the same.
    return write;
  }
}

/** For a tool whose loose matching is not documented, only an exact match is worked out. */
export function replaceExactly(text: string | undefined, edit: Replacement): string | undefined {
  const parts = (edit.search && text?.split(edit.search)) || [];
  const isCertain = parts.length === 2 || (parts.length > 2 && edit.replacesAll);
  return isCertain ? parts.join(edit.replacement) : undefined;
}

/** For a tool that gives both texts of an edit the file's line ends. */
export function replaceInAnyLineEnds(text: string | undefined, edit: Replacement): string | undefined {
  const convert = (part: string) => part.replace(/\r?\n/g, text?.includes("\r\n") ? "\r\n" : "\n");
  return replaceExactly(text, {
    ...edit,
    search: convert(edit.search),
    replacement: convert(edit.replacement),
  });
}
