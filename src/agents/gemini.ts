// https://geminicli.com/docs/hooks/reference
import type { Adapter, ToolReader } from "./adapter.ts";
import { readCommonSession, replyInCommonDialect } from "./dialect.ts";
import { readCurrentText } from "./edits/current-text.ts";
import { findGeminiTargets, resolveGeminiPath } from "./edits/gemini-paths.ts";
import { applyGeminiReplace, withLineEndsOf } from "./edits/gemini-replace.ts";
import { readReplacement } from "./edits/replacement.ts";
import { getFilled, getString } from "./payload.ts";
import { readTool, shellTool, toWrite } from "./tools.ts";

const TOOLS: Record<string, ToolReader> = {
  run_shell_command: shellTool("dir_path"),

  read_file(input, { cwd }) {
    const named = getFilled(input, "file_path");
    return named === undefined ? [] : [{ kind: "read", path: resolveGeminiPath(named, cwd), via: "tool" }];
  },

  write_file(input, use) {
    const named = getFilled(input, "file_path");
    if (named === undefined) return [];
    const file = resolveGeminiPath(named, use.cwd);
    const content = getString(input, "content");
    return [toWrite(file, use, () => content && withLineEndsOf(readCurrentText(file), content))];
  },

  replace(input, use) {
    const named = getFilled(input, "file_path");
    if (named === undefined) return [];
    const edit = readReplacement(input, "allow_multiple");
    const files =
      edit?.search === "" ? [resolveGeminiPath(named, use.cwd)] : findGeminiTargets(named, use.cwd);
    // Among several, Gemini CLI fails or takes the one that its search reaches, so no result is certain.
    const certainEdit = files.length === 1 ? edit : undefined;
    return files.map((file) =>
      toWrite(file, use, () => certainEdit && applyGeminiReplace(readCurrentText(file), certainEdit)),
    );
  },
};

export const gemini: Adapter = {
  client: "gemini",
  // Session start is the one event whose name it shares.
  isSender: (payload) => payload.hook_event_name !== "SessionStart" || "timestamp" in payload,
  events: {
    SessionStart: "session-start",
    BeforeTool: "before-tool",
    AfterTool: "after-tool",
    AfterAgent: "turn-end",
  },
  readSession: readCommonSession,
  readActions: (payload, use) => readTool(TOOLS, payload, use),
  takesContextBeforeTool: false,
  reply: replyInCommonDialect,
};
