import { homedir } from "node:os";
import path from "node:path";
import { isRecord } from "../../platform/jsonc.ts";
import { parseSettings, type Layout } from "./layout.ts";

/** A command that a client's settings run, and when. */
export interface HookCommand {
  event: string;
  matcher: string | undefined;
  command: string;
}

const COMMAND_KEYS = ["command", "bash", "powershell"];

/** The hooks in a client's settings file, in JSON or TOML, whichever way they are nested. */
export function listHookCommands(file: string, text: string | undefined): HookCommand[] {
  if (file.endsWith(".toml")) return readTomlHooks(text ?? "");
  const { hooks } = parseSettings(text);
  return Object.entries(isRecord(hooks) ? hooks : {}).flatMap(([event, entries]) =>
    readEntries(entries, event),
  );
}

function readEntries(entries: unknown, event: string, outerMatcher?: string): HookCommand[] {
  return (Array.isArray(entries) ? entries : []).filter(isRecord).flatMap((entry) => {
    const matcher = typeof entry.matcher === "string" ? entry.matcher : outerMatcher;
    const args = Array.isArray(entry.args) ? entry.args.map((arg) => JSON.stringify(arg)) : [];
    const commands = COMMAND_KEYS.map((key) => entry[key]).filter((value) => typeof value === "string");
    const own = commands.map((command) => ({ event, matcher, command: [command, ...args].join(" ") }));
    return [...own, ...readEntries(entry.hooks, event, matcher)];
  });
}

function readTomlHooks(toml: string): HookCommand[] {
  return toml.split(/^(?=[ \t]*\[)/m).flatMap((table) => {
    const [, isHooks, event = "hooks"] = /^[ \t]*\[+(hooks)(?:\.(\w+))?[.\]]/.exec(table) ?? [];
    const values = isHooks ? table.matchAll(/\bcommand\s*=\s*(?:'(.*)'|"((?:[^"\\\n]|\\.)*)")/g) : [];
    return [...values].map(([, literal, basic = ""]) => ({
      event,
      matcher: undefined,
      command: literal ?? basic.replace(/\\(.)/g, "$1"),
    }));
  });
}

const HOME_VARIABLE = /\$HOME\b|\$\{HOME\}|%USERPROFILE%/g;
/** A variable or substitution before a path names one of the folders that the path is tried from. */
const FOLDER_EXPANSION = /(?:\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`|\$\{[^}]*\}|\$[\w:]+|%\w+%)(?=["']?[\\/])/g;
const WORD_OR_OPERATOR = /#.*|[;&|()\n]|(?:"[^"]*"|'[^']*'|[^\s"';&|()])+/g;
const BEFORE_THE_PROGRAM = /^(?:\w+=.*|if|then|else|do|!|\{|env|exec|command|nohup|timeout|\d+s?)$/;
const INTERPRETER =
  /^(?:\.|source|(?:ba|z|da)?sh|node|tsx|ts-node|jiti|zx|bun|deno|python[\d.]*|uv|ruby|perl|php|pwsh|powershell)$/;
/** After these, files are another program's input. */
const TAKES_OTHER_FILES = /^(?:-m|-e|--test|test|fmt|lint|check|x|[<>].*)$/;
/** These do the project's everyday work, whoever calls them. */
const EVERYDAY_SCRIPTS = new Set(["build", "dev", "start", "test"]);

/**
 * The files that a command line runs, with each path tried from each of `folders`. A file that it only reads,
 * formats or writes to is none of them.
 */
export function listCalledScripts(
  line: string,
  folders: string[],
  layout: Layout,
  seen = new Set<string>(),
): string[] {
  if (seen.has(line)) return [];
  seen.add(line);
  const bases = [...folders];
  const locate = (word: string) => {
    const named = word.replace(/^~(?=\/)/, homedir).replaceAll("\\", "/");
    return bases.map((base) => path.resolve(base, named)).filter(layout.isFile);
  };
  const follow = (inner: unknown) =>
    typeof inner === "string" ? listCalledScripts(inner, bases, layout, seen) : [];

  return splitCommands(line).flatMap((words) => {
    const [program = "", ...args] = words.slice(words.findIndex((word) => !BEFORE_THE_PROGRAM.test(word)));
    if (program === "cd") bases.push(...folders.map((folder) => path.resolve(folder, args[0] ?? ".")));
    const name = args.find((arg) => arg !== "run" && !arg.startsWith("-")) ?? "";
    const isPackageScript = /^(?:npm|pnpm|yarn|bun)$/.test(program) && !EVERYDAY_SCRIPTS.has(name);
    const manifests = isPackageScript ? locate("package.json").map(layout.readJson) : [];

    const start = [program, ...args].findIndex(
      (word, index) => INTERPRETER.test(path.basename(word)) && (index === 0 || word !== "."),
    );
    const operands = start < 0 ? [] : args.slice(start);
    const end = operands.findIndex((word) => TAKES_OTHER_FILES.test(word));
    const inline = operands.findIndex((word) => /^-l?c$/.test(word));
    return [
      ...(/[\\/]/.test(program) ? locate(program) : []),
      ...(operands
        .slice(0, end < 0 ? undefined : end)
        .map(locate)
        .find((files) => files.length > 0) ?? []),
      ...(inline < 0 ? [] : follow(operands[inline + 1])),
      ...manifests.flatMap(({ scripts }) => (isRecord(scripts) ? follow(scripts[name]) : [])),
    ];
  });
}

function splitCommands(line: string): string[][] {
  const commands: string[][] = [[]];
  for (const token of line
    .replace(HOME_VARIABLE, "~")
    .replace(FOLDER_EXPANSION, ".")
    .match(WORD_OR_OPERATOR) ?? []) {
    if (/^[#;&|()\n]/.test(token)) commands.push([]);
    else commands.at(-1)?.push(token.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  }
  return commands;
}
