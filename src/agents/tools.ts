import path from "node:path";
import type { Action, LookupAction, WriteAction } from "./actions.ts";
import type { ToolReader, ToolUse } from "./adapter.ts";
import { getFilled, getObject, getString, type Payload } from "./payload.ts";

const DOCS_TOOL = /context7|(?:get[-_]library|query)[-_]docs$/i;
const WEB_TOOL = /(?:^|[^a-z])(?:web_?)?fetch$/i;

/** The actions of the payload's tool. A tool that is not listed counts only if it looks documentation up. */
export function readTool(
  tools: Readonly<Record<string, ToolReader>>,
  payload: Payload,
  use: ToolUse,
): Action[] {
  const name = getString(payload, "tool_name") ?? "";
  const input = getObject(payload, "tool_input");
  const read = Object.hasOwn(tools, name) ? tools[name] : undefined;
  if (read) return read(input, use);
  const isLookup = WEB_TOOL.test(name) || DOCS_TOOL.test(name);
  return isLookup && use.hasRun && !hasFailed(payload) ? [toLookup(input)] : [];
}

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
export type Prediction = (input: Payload, file: string) => string | undefined;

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

function toLookup(input: Payload): LookupAction {
  const subjects = Object.entries(input)
    // Beside a URL, the prompt only says what to take from the page.
    .filter(([key]) => key !== "prompt" || !("url" in input))
    .flatMap(([, value]) => value)
    .filter((value) => typeof value === "string");
  return { kind: "lookup", subjects };
}

function hasFailed(payload: Payload): boolean {
  const response = getObject(payload, "tool_response");
  const isHttpError = typeof response.code === "number" && response.code >= 400;
  const isFailureEvent = getString(payload, "hook_event_name")?.endsWith("Failure");
  return Boolean(isFailureEvent || isHttpError || response.error || response.isError);
}
