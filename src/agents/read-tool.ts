import type { Action, LookupAction } from "./actions.ts";
import type { ToolUse } from "./call.ts";
import { readMcpTool } from "./mcp-tools.ts";
import { getObject, getString, type Payload } from "./payload.ts";
import type { ToolReader } from "./tools.ts";

const DOCS_TOOL = /context7|(?:get[-_]library|query)[-_]docs$/i;
export const MCP_TOOL = /^mcp[_:]/i;
const WEB_TOOL = /(?:^|[^a-z])(?:web_?)?fetch$/i;

/** The actions of the payload's tool. One that is not listed counts only as an MCP file tool, or as a lookup. */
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
  if (isLookup) return use.hasRun && !hasFailed(payload) ? [toLookup(input)] : [];
  return MCP_TOOL.test(name) ? readMcpTool(name, input, use) : [];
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
