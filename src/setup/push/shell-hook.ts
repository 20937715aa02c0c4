import { accessSync, constants } from "node:fs";
import path from "node:path";
import { CHECK_COMMAND, LAUNCHER_FILE, throughLauncher } from "../launcher.ts";
import type { Plan } from "../plan.ts";
import type { Survey } from "../survey.ts";
import { readFile, type HookManager } from "./manager.ts";
import { findBlock, putBlock, removeBlock } from "../marked-block.ts";
import type { Steps } from "./steps.ts";

export const PUSH_PURPOSE = "pre-push checks (L4)";
/** Holds our steps for a manager that writes git's hook itself. That hook sources it. */
export const PUSH_SCRIPT = ".guardlint/pre-push";

const SHEBANG = "#!/bin/sh\n";
const FEED = `printf '%s\\n' "$guardlint_refs" | `;
const OR_STOP = " || exit 1";
/** The shebang, and the line with which husky 8 starts a hook. */
const HEAD = /^(?:#!.*(?:\r?\n|$))?(?:\s*\. .*husky\.sh"?(?:\r?\n|$))?/;

/** Git and husky give a script with no shebang to `sh`. */
function isShellScript(text: string): boolean {
  return !text.startsWith("#!") || /^#!.*\b(?:ba|da|k|z)?sh\b/.test(text);
}

function renderLines({ check, eslint, test }: Steps): string[] {
  return [
    `if [ -f ${LAUNCHER_FILE} ]; then`,
    "  guardlint_refs=$(cat)",
    `  ${FEED}${check}${OR_STOP}`,
    ...[eslint, test].flatMap((command) => (command ? `  ${command}${OR_STOP}` : [])),
    "  # Gives the pushed refs back to whatever follows.",
    '  [ -z "$guardlint_refs" ] || exec <<GUARDLINT_REFS',
    "$guardlint_refs",
    "GUARDLINT_REFS",
    "fi",
  ];
}

export function listShellCommands(survey: Survey, file: string): string[] {
  return readFile(survey, file)
    .split("\n")
    .map((line) => line.trim().replace(FEED, "").replace(OR_STOP, ""))
    .filter((line) => !line.startsWith("#") && !line.startsWith("if ["));
}

/** Our steps go first, since the project's may end in `exit` or `exec`. */
export function installShellHook(plan: Plan, file: string, steps: Steps): void {
  const edit = (text: string | undefined) => {
    const script = text?.trim() ? text : SHEBANG;
    if (isShellScript(script)) {
      return putBlock(script, renderLines(steps), HEAD.exec(script)?.[0].length ?? 0);
    }
    if (!script.includes(CHECK_COMMAND)) {
      const commands = [steps.check, steps.eslint, steps.test].flatMap((command) =>
        command ? `    ${command}` : [],
      );
      const request = `${file} is not a shell script. Make it run these, the first with git's input:`;
      plan.todos.push([request, ...commands].join("\n"));
    }
    return text;
  };
  plan.edit(file, PUSH_PURPOSE, edit, { isExecutable: true });
}

export function installPushScript(plan: Plan, steps: Steps): void {
  const head = [
    "# Written by `guardlint init`. Commit it: git's hooks source this file, and it acts before a push.",
    'case "$0" in *pre-push) ;; *) return 0 ;; esac',
    "",
  ].join("\n");
  plan.edit(PUSH_SCRIPT, PUSH_PURPOSE, (text = head) => putBlock(text, renderLines(steps), text.length));
}

export function uninstallShellHook(plan: Plan, file: string): void {
  if (!plan.read(file)?.includes(LAUNCHER_FILE)) return;
  plan.edit(file, PUSH_PURPOSE, (text = "") => (holdsOnlyOurSteps(text) ? undefined : removeBlock(text)));
}

export function holdsOnlyOurSteps(script: string): boolean {
  return removeBlock(script) === SHEBANG;
}

/** The script as installed, as far as our `check`. What the project put after it could upload or deploy. */
export function getShellProbe(survey: Survey, file: string): ReturnType<HookManager["getCheckProbe"]> {
  const text = readFile(survey, file);
  const lines = text.split("\n");
  const index = lines.findIndex((line) => line.includes(CHECK_COMMAND) && !line.trim().startsWith("#"));
  if (index < 0)
    return { problem: `${file} does not run \`${CHECK_COMMAND}\`.`, remedy: "Run `guardlint init`." };
  // Only a shell script can be cut short after our step. Of any other, the step alone is probed.
  if (!isShellScript(text)) return ["-c", throughLauncher(CHECK_COMMAND)];
  const head = lines.slice(0, index + 1).join("\n");
  const block = findBlock(text);
  const script = block && block.start < head.length && head.length < block.end ? `${head}\nfi` : head;
  // Husky 8's first line would run the whole file again.
  return ["-c", script.replace(HEAD, ""), path.resolve(survey.repository.root, file), "origin"];
}

export function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
