// MCP has no standard file tools, so they are told by their names and arguments. The shapes are those of the
// reference filesystem server, Desktop Commander, Serena and JetBrains' server.
import path from "node:path";
import { getStats } from "../platform/files/read.ts";
import type { Action } from "./actions.ts";
import type { ToolUse } from "./call.ts";
import { readCurrentText } from "./edits/current-text.ts";
import { getFilled, getList, getString, isPayload, type Payload } from "./payload.ts";
import { replaceExactly, shellTool, toWrite } from "./tools.ts";

const toSet = (words: string) => new Set(words.split(/\s+/));

const WRITING = toSet("write create save overwrite");
const EDITING = toSet("edit replace insert append prepend patch update modify apply");
const DELETING = toSet("delete remove");
const MOVING = toSet("move rename copy");
const RUNNING = toSet("execute exec run start");
const LOOKING = toSet("get list read view show preview check");
const READING = toSet("read view");
const VERBS = [WRITING, EDITING, DELETING, MOVING, RUNNING, LOOKING];

const FILES = toSet("file files path");
const FOLDERS = toSet("directory dir folder");
const PARTS = toSet("text content block line lines symbol regex code str string");
const COMMANDS = toSet("command process shell terminal bash");

const PATH_KEYS = [
  ...toSet("path file_path filePath filepath relative_path pathInProject target_file file filename"),
];
const SOURCE_KEYS = [...toSet("source source_path sourcePath src from old_path oldPath"), ...PATH_KEYS];
const TARGET_KEYS = [
  ...toSet("destination destination_path destinationPath dest target to new_path newPath"),
];

/** These say that the path or command is on another machine, as in GitHub's `create_or_update_file`. */
const REMOTE_KEYS = toSet("owner repo repository project_id projectId branch bucket host hostname url");
const REMOTE_NAMES = toSet(
  "ssh sftp ftp remote docker container kubernetes sandbox s3 drive dropbox obsidian",
);

/** What a call of an MCP tool does to this machine's files. */
export function readMcpTool(name: string, input: Payload, use: ToolUse): Action[] {
  const isRemote =
    toWords(name).some((word) => REMOTE_NAMES.has(word)) ||
    Object.keys(input).some((key) => REMOTE_KEYS.has(key));
  if (isRemote || input.dryRun === true || input.dry_run === true) return [];

  const words = toWords(name.split(/__|:/).at(-1) ?? "");
  const index = words.findIndex((word) => VERBS.some((verbs) => verbs.has(word)));
  const [verb = "", ...rest] = index < 0 ? [] : words.slice(index);
  const isAbout = (nouns: Set<string>) => rest.some((word) => nouns.has(word));
  if (RUNNING.has(verb)) return isAbout(COMMANDS) ? shellTool("cwd", "workdir")(input, use) : [];

  const isWhole = !isAbout(PARTS) && (rest.length === 0 || isAbout(FILES) || isAbout(FOLDERS));
  const resolve = (keys: string[]) => {
    const named = getFilled(input, ...keys);
    return named && !named.includes("://")
      ? path.resolve(getFilled(input, "projectPath") ?? use.cwd, named)
      : undefined;
  };
  if (MOVING.has(verb))
    return isWhole ? readTransfer(verb, resolve(SOURCE_KEYS), resolve(TARGET_KEYS), use) : [];

  const file = resolve(PATH_KEYS);
  if (READING.has(verb) && isAbout(FILES)) {
    const others = getList(input, "paths").flatMap((named) =>
      typeof named === "string" ? path.resolve(use.cwd, named) : [],
    );
    return [file ?? [], others].flat().map((each) => ({ kind: "read", path: each, via: "tool" }));
  }
  if (file === undefined || verb === "" || LOOKING.has(verb)) return [];
  if (DELETING.has(verb) && isWhole) return [{ kind: "delete", path: file, via: "tool", ...getReach(file) }];
  if (isAbout(FOLDERS) || !(isWhole || isAbout(PARTS))) return [];
  const isReplaced = WRITING.has(verb) && input.mode !== "append" && input.append !== true;
  const content = getString(input, "content") ?? getString(input, "text");
  return [toWrite(file, use, () => (isReplaced ? content : predictEdits(input, file)))];
}

function toWords(name: string): string[] {
  return name.split(/[^a-zA-Z\d]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
}

function getReach(file: string): { recursive?: true } {
  return getStats(file)?.isDirectory() ? { recursive: true } : {};
}

function readTransfer(
  verb: string,
  source: string | undefined,
  target: string | undefined,
  use: ToolUse,
): Action[] {
  if (source === undefined || target === undefined) return [];
  const reach = getReach(use.hasRun ? target : source);
  const write = { ...toWrite(target, use, () => readCurrentText(source)), ...reach };
  if (verb === "copy") return [{ ...write, copiedFrom: source }];
  return [
    { kind: "delete", path: source, via: "tool", isMove: true, ...reach },
    { ...write, movedFrom: source },
  ];
}

function predictEdits(input: Payload, file: string): string | undefined {
  let text = readCurrentText(file);
  const edits = getList(input, "edits");
  for (const edit of edits.length > 0 ? edits : [input]) {
    if (!isPayload(edit)) return undefined;
    const search = getString(edit, "oldText") ?? getString(edit, "old_string");
    const replacement = getString(edit, "newText") ?? getString(edit, "new_string");
    if (search === undefined || replacement === undefined) return undefined;
    text = replaceExactly(text, { search, replacement, replacesAll: false });
  }
  return text;
}
