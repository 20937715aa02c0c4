// https://github.com/toplenboren/simple-git-hooks#additional-configuration-options
// Its installer, which runs with every install of the dependencies, deletes each hook that its config does not name.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { GuardlintError } from "../../platform/errors.ts";
import { isInside } from "../../platform/files/paths.ts";
import { getStats, listFolder } from "../../platform/files/read.ts";
import { isRecord } from "../../platform/jsonc.ts";
import { addProperty, getValueAt, readLooseJson, removeValue, setValue } from "../../project/edit/json.ts";
import { getIndentUnit } from "../../project/edit/list.ts";
import { findProjectProgram, getExecCommand, type Survey } from "../survey.ts";
import { isHuskyActive } from "./husky.ts";
import { getHooksFolder, readFile, type HookManager } from "./manager.ts";
import {
  getShellProbe,
  holdsOnlyOurSteps,
  installPushScript,
  isExecutable,
  listShellCommands,
  PUSH_PURPOSE,
  PUSH_SCRIPT,
} from "./shell-hook.ts";

const NAME = "simple-git-hooks";
/** Every hook that it writes names this variable. */
const SKIP_VARIABLE = "SKIP_SIMPLE_GIT_HOOKS";
/** Goes before the project's own command. An older branch has no such file. */
const RUN_OURS = `[ ! -f ${PUSH_SCRIPT} ] || . ./${PUSH_SCRIPT}; `;

/** In the order in which it looks for them. */
const CONFIG_FILES = [
  ...[`.${NAME}`, NAME].flatMap((name) => ["cjs", "js", "mjs"].map((extension) => `${name}.${extension}`)),
  `.${NAME}.json`,
  `${NAME}.json`,
];
const CONFIG_ARGUMENT = new RegExp(String.raw`\b${NAME} +(\S+\.(?:json|[cm]?js))\b`);
const COMMAND_IN_SCRIPT = /^(?!\s*\/\/)(.*["']pre-push["']\s*:\s*["'`])(.*)/m;
const EXPORTED_OBJECT = /^(?:module\.exports\s*=|export default)\s*\{/m;
const KEEPS_PRE_PUSH = /preserveUnused["']?\s*:\s*(?:true|\[[^\]]*pre-push)/;

/** It reads the config of the package that it runs in. */
function findConfig(survey: Survey): string | undefined {
  const candidates = survey.packages
    .filter(({ folder }) => folder === "." || folder === survey.home.folder)
    .flatMap(({ folder, manifest }) => {
      const named = CONFIG_ARGUMENT.exec(JSON.stringify(getValueAt(manifest, ["scripts"]) ?? {}))?.[1] ?? [];
      const inline = isRecord(getValueAt(manifest, [NAME])) ? "package.json" : [];
      return [named, CONFIG_FILES, inline].flat().map((file) => path.posix.join(folder, file));
    });
  return candidates.find((file) => getStats(path.join(survey.repository.root, file)));
}

/** Where the command is in a config that is JSON. */
function getKeys(file: string): string[] | undefined {
  if (!file.endsWith(".json")) return undefined;
  return path.posix.basename(file) === "package.json" ? [NAME, "pre-push"] : ["pre-push"];
}

function readCommand(file: string, text: string): string | undefined {
  const keys = getKeys(file);
  const command = keys ? getValueAt(readLooseJson(text), keys) : COMMAND_IN_SCRIPT.exec(text)?.[2];
  return typeof command === "string" ? command : undefined;
}

function findCommand(survey: Survey): string | undefined {
  const file = findConfig(survey);
  return file && readCommand(file, readFile(survey, file));
}

function renderEntry(script: string): string {
  return `\n${getIndentUnit(script)}"pre-push": "${RUN_OURS}",`;
}

function addOurs(file: string, text: string): string {
  const [keys, command] = [getKeys(file), readCommand(file, text)];
  if (command?.includes(PUSH_SCRIPT)) return text;
  if (keys)
    return command === undefined
      ? addProperty(text, keys, RUN_OURS)
      : setValue(text, keys, RUN_OURS + command);
  if (command !== undefined) return text.replace(COMMAND_IN_SCRIPT, `$1${RUN_OURS}$2`);
  if (EXPORTED_OBJECT.test(text) && !/pre-push|\.\.\./.test(text))
    return text.replace(EXPORTED_OBJECT, `$&${renderEntry(text)}`);
  throw new GuardlintError(
    `it is too unusual to edit safely. Start its "pre-push" command with \`${RUN_OURS.trim()}\``,
  );
}

function removeOurs(file: string, text: string): string {
  const keys = getKeys(file);
  if (keys && readCommand(file, text) === RUN_OURS) return removeValue(text, keys);
  return text.replace(renderEntry(text), "").replace(RUN_OURS, "");
}

export const simpleGitHooks: HookManager = {
  title: NAME,
  isInUse(survey) {
    const file = findConfig(survey);
    if (file === undefined || isHuskyActive(survey)) return false;
    // A project that has it keep a hook of their own would lose that hook to a new entry.
    return findCommand(survey) !== undefined || !KEEPS_PRE_PUSH.test(readFile(survey, file));
  },
  getFile: () => PUSH_SCRIPT,
  listCommands: (survey) => [
    ...listShellCommands(survey, PUSH_SCRIPT),
    // From a project that was set up before it had this manager.
    ...(getStats(path.join(survey.repository.root, PUSH_SCRIPT))
      ? []
      : listShellCommands(survey, getHook(survey))),
    findCommand(survey) ?? "",
  ],

  install({ survey, plan }, steps) {
    const file = findConfig(survey) ?? "";
    installPushScript(plan, steps);
    plan.edit(file, PUSH_PURPOSE, (text = "") => addOurs(file, text));
  },

  uninstall({ survey, plan }) {
    const file = findConfig(survey);
    if (file !== undefined) plan.edit(file, PUSH_PURPOSE, (text = "") => removeOurs(file, text));
  },

  findFault(survey) {
    if (!findCommand(survey)?.includes(PUSH_SCRIPT)) {
      return {
        problem: `The pre-push command in ${findConfig(survey) ?? NAME} does not run ${PUSH_SCRIPT}.`,
        remedy: `Run ${getExecCommand(survey, "guardlint init")}.`,
      };
    }
    const hook = getHook(survey);
    if (!isExecutable(hook) || !readFile(survey, hook).includes(PUSH_SCRIPT)) {
      return {
        problem: `${NAME} has not installed its pre-push hook in this clone.`,
        remedy: `Install the dependencies, and run ${getExecCommand(survey, NAME)}.`,
      };
    }
    return process.env[SKIP_VARIABLE] === "1"
      ? { problem: `${SKIP_VARIABLE}=1 turns the hooks off.`, remedy: `Unset ${SKIP_VARIABLE}.` }
      : undefined;
  },

  activate(survey) {
    const { root, commonDir } = survey.repository;
    const hooks = getHooksFolder(survey.repository);
    const wouldLoseHook = listFolder(hooks)
      .filter((name) => !name.includes("."))
      .map((name) => readFile(survey, path.join(hooks, name)))
      .some((script) => !script.includes(SKIP_VARIABLE) && !holdsOnlyOurSteps(script));
    const [program, file] = [findProjectProgram(survey, NAME), findConfig(survey)];
    if (!program || !file || wouldLoseHook || !isInside(commonDir, hooks)) return;
    const config = path.join(root, file);
    const args = getKeys(file)?.includes(NAME) ? [] : [config];
    spawnSync(process.execPath, [program, ...args], { cwd: path.dirname(config), stdio: "ignore" });
  },

  getCheckProbe: (survey) => getShellProbe(survey, PUSH_SCRIPT),
};

function getHook({ repository }: Survey): string {
  return path.join(getHooksFolder(repository), "pre-push");
}
