// The commands that one `exec` action stands for, as a rule's pattern sees them.
import path from "node:path";
import { readStart } from "../../platform/files/read.ts";
import { lazy } from "../../platform/lazy.ts";
import { createMemo } from "../../platform/memo.ts";
import { isKnown, UNKNOWN, type Action, type ExecAction } from "../actions.ts";
import { getProgramName } from "../shell/reader/programs.ts";
import type { Command } from "./match.ts";
import { spell } from "./spell.ts";
import type { Flag } from "./spelling.ts";

export interface Level {
  program: string;
  args: string[];
  /** The shell reader put it in the place of `ni` or `node --run`. The agent did not choose this package manager. */
  isStandIn: boolean;
  /** `cwd` may be `UNKNOWN`. */
  read: () => Command & { cwd: string };
}

const MAX_TEXT_LENGTH = 256 * 1024;
const INTERPRETER = /^(?:(?:ba|z)?sh|node|tsx|python3?)$/;

/** The flags that name a file with another flag's text. */
const TEXT_FILES = new Map([
  ["git file", "message"],
  ["gh body-file", "body"],
  ["gh notes-file", "notes"],
]);

const levels = createMemo<Level[]>();

/** Its wrappers, outermost first, then the program, then the script that it interprets. */
export function getLevels(action: ExecAction, actions: readonly Action[]): Level[] {
  return levels(action, "", () => {
    const [script = "-", ...rest] = action.args;
    const all = [...(action.wrappers ?? []), [action.program, ...action.args]];
    if (INTERPRETER.test(action.program) && !script.startsWith("-"))
      all.push([getProgramName(script), ...rest]);
    return all.map(([program = "", ...args], index) => ({
      program,
      args,
      isStandIn: /^p?npm$/.test(program) && /^(?:ni|nr|nun|node)$/.test(all[index - 1]?.[0] ?? ""),
      read: lazy(() => {
        const spelling = spell(program, args);
        const start = action.isCwdUnknown ? UNKNOWN : action.cwd;
        // A wrapper's change of folder is in the action already.
        const folders = spelling.folders ?? [];
        const isWrapper = index < (action.wrappers?.length ?? 0);
        const cwd = isWrapper && folders.every(isKnown) ? start : folders.reduce(resolve, start);
        const readText = (name: string) =>
          name === "-" || name === "/dev/stdin"
            ? action.stdin()
            : readFile(resolve(cwd, name), action, actions);
        const command = { ...spelling, env: action.env, cwd };
        return { ...command, flags: withWholeTexts(command, readText) };
      }),
    }));
  });
}

function resolve(from: string, to: string): string {
  return isKnown(to) && (isKnown(from) || path.isAbsolute(to)) ? path.resolve(from, to) : UNKNOWN;
}

function readFile(file: string, action: Action, actions: readonly Action[]): string {
  const write = actions
    .slice(0, actions.indexOf(action))
    .findLast((each) => each.kind === "write" && each.path === file);
  if (write?.kind === "write") return write.text ?? UNKNOWN;
  return (isKnown(file) ? readStart(file, MAX_TEXT_LENGTH) : undefined) ?? UNKNOWN;
}

/** Gives a message as the program would put it together, from files, several `-m` and trailers. */
function withWholeTexts({ program, operands, flags }: Command, readText: (name: string) => string): Flag[] {
  const hasMessage = program === "git" && /^(?:commit|merge|tag)$/.test(operands[0]?.text ?? "");
  if (!hasMessage && program !== "gh") return flags;
  const all = flags.flatMap((flag) => {
    const name = TEXT_FILES.get(`${program} ${flag.name}`);
    return name && flag.value ? [flag, { name, value: readText(flag.value) }] : flag;
  });
  const getAll = (...names: string[]) =>
    all.flatMap(({ name, value }) => (names.includes(name) && value) || []);
  if (!hasMessage || !all.some(({ name }) => name === "message")) return all;
  const paragraphs = [
    // Git writes the subject of these itself.
    ...getAll("fixup", "squash").map(() => UNKNOWN),
    ...getAll("message"),
    ...getAll("trailer").map((trailer) => trailer.replace(/\s*[=:]\s*/, ": ")),
  ];
  const value = paragraphs.map((text) => text.replaceAll("\r\n", "\n").trim()).join("\n\n");
  return [...all.filter(({ name }) => name !== "message"), { name: "message", value }];
}
