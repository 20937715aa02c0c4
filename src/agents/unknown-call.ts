import type { HookEvent } from "./call.ts";
import { getFilled, getObject, type Payload } from "./payload.ts";
import { MCP_TOOL } from "./read-tool.ts";

const TOOL_FIELD = /^tool(?:_?(?:name|input|args|arguments|call|use|info))?$/i;
/** Known clients name a tool in these events too, and guardlint has no part in them. */
const OTHER_EVENTS = /^(?:Permission|Notification|(?:before|after)(?:MCP|Read|Shell|Tab))/;

const WRITING_TOOL = /write|edit|create|replace|patch|delete/i;
const FILE_ARGUMENT = /path|file|patch/i;
const SHELL_TOOL = /bash|shell|terminal|exec|^run/i;
const COMMAND_ARGUMENT = /^(?:command|cmd|script)/i;
/** With any other tool, only the arguments tell whether files are at stake. */
const BASIC_TOOL = /^(?:write|edit|bash|shell)$/i;

const MAX_NAME_LENGTH = 60;

/** Says what was not understood, if a payload that gave no action looks like a tool call. It quotes names, and no values. */
export function describeUnknownCall(payload: Payload, event: HookEvent | undefined): string | undefined {
  const tool = getFilled(payload, "tool_name", "toolName", "tool");
  const isUnknown =
    event === undefined || tool === undefined
      ? Object.entries(payload).some(([key, value]) => TOOL_FIELD.test(key) && value !== undefined) &&
        !OTHER_EVENTS.test(getFilled(payload, "hook_event_name") ?? "")
      : event === "before-tool" && looksLikeChange(tool, payload);
  if (!isUnknown) return undefined;
  const named = tool === undefined ? "a tool" : JSON.stringify(tool.slice(0, MAX_NAME_LENGTH));
  return `A call of ${named} fits no client that guardlint knows, so it was not checked. Update guardlint, or use a client that it supports.`;
}

function looksLikeChange(tool: string, payload: Payload): boolean {
  if (MCP_TOOL.test(tool)) return false;
  if (!("tool_input" in payload)) return WRITING_TOOL.test(tool) || SHELL_TOOL.test(tool);
  const input = getObject(payload, "tool_input");
  const filled = Object.keys(input).filter((key) => input[key]);
  if (SHELL_TOOL.test(tool) && input.command === "") return false;
  return (
    (BASIC_TOOL.test(tool) && (filled.length > 0 || typeof payload.tool_input === "string")) ||
    (WRITING_TOOL.test(tool) && filled.some((key) => FILE_ARGUMENT.test(key))) ||
    (SHELL_TOOL.test(tool) && filled.some((key) => COMMAND_ARGUMENT.test(key)))
  );
}
