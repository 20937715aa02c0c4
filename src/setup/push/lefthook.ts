// https://lefthook.dev/
import { spawnSync } from "node:child_process";
import path from "node:path";
import { stringify } from "yaml";
import { isInside } from "../../platform/files/paths.ts";
import { getStats } from "../../platform/files/read.ts";
import { getArrayAt, getValueAt } from "../../project/edit/json.ts";
import { dependsOn } from "../../project/packages.ts";
import type { Fault } from "../fault.ts";
import { extendFile, restoreFile } from "../installation.ts";
import { CHECK_COMMAND, LAUNCHER_FILE, usesLauncher } from "../launcher.ts";
import { findProjectProgram, getExecCommand, type Survey } from "../survey.ts";
import { isHuskyActive } from "./husky.ts";
import { getFormat, isConditional, listJobs, OUR_RC, readYaml, toCommands } from "./lefthook-config.ts";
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

const PACKAGES = ["lefthook", "@evilmartians/lefthook", "@evilmartians/lefthook-installer"];

const CONFIG_FILES = ["lefthook", ".lefthook", ".config/lefthook"].flatMap((name) =>
  ["yml", "yaml", "json", "jsonc", "toml"].map((extension) => `${name}.${extension}`),
);

function findConfig({ repository }: Survey): string | undefined {
  return CONFIG_FILES.find((file) => getStats(path.join(repository.root, file)));
}

function getFile(survey: Survey): string {
  return findConfig(survey) ?? "lefthook.yml";
}

function readConfig(survey: Survey): unknown {
  const file = getFile(survey);
  return getFormat(file).read(readFile(survey, file).replace(/\r\n?/g, "\n"));
}

function hasOurRc(config: unknown): boolean {
  return getValueAt(config, ["rc"]) === OUR_RC;
}

/** The project's own lefthook, else the one on the PATH. Returns its output, or `undefined` when it fails. */
function runLefthook(survey: Survey, args: string[]): string | undefined {
  const [program] = PACKAGES.flatMap((name) => findProjectProgram(survey, name, "lefthook") ?? []);
  const options = { cwd: survey.repository.root, encoding: "utf8" } as const;
  const result = program
    ? spawnSync(process.execPath, [program, ...args], options)
    : spawnSync("lefthook", args, options);
  return result.status === 0 ? result.stdout : undefined;
}

export const lefthook: HookManager = {
  title: "lefthook",
  isInUse: (survey) =>
    !isHuskyActive(survey) &&
    (findConfig(survey) !== undefined ||
      survey.packages.some((found) => PACKAGES.some((name) => dependsOn(found, name)))),
  getFile,
  listCommands(survey) {
    const config = readConfig(survey);
    const jobs = listJobs(getValueAt(config, ["pre-push"])).map(({ run }) => run);
    return hasOurRc(config) ? [...listShellCommands(survey, PUSH_SCRIPT), ...jobs] : jobs;
  },

  install(installation, { check, ...others }) {
    const file = getFile(installation.survey);
    const { empty, add, addRc } = getFormat(file);
    const config = readConfig(installation.survey);
    // A condition on the whole hook is right for the project's jobs, and `check` has to see every push.
    const needsRc =
      isConditional(getValueAt(config, ["pre-push"])) && getValueAt(config, ["rc"]) === undefined;
    const moveCheck = needsRc || hasOurRc(config) ? addRc : undefined;
    if (moveCheck) installPushScript(installation.plan, { check });
    const commands = toCommands(moveCheck ? others : { check, ...others });
    const extend = (text: string) => add(moveCheck?.(text) ?? text, commands);
    if (extendFile(installation, file, PUSH_PURPOSE, empty, extend) || commands.size === 0) return;
    const lines = stringify(Object.fromEntries(commands), { lineWidth: 0 }).trimEnd().replace(/^/gm, "    ");
    installation.plan.todos.push(`Add these to the pre-push commands in ${file}:\n${lines}`);
  },

  uninstall(installation) {
    const file = getFile(installation.survey);
    const { empty, remove } = getFormat(file);
    if (usesLauncher(installation.plan.read(file)) || hasOurRc(readConfig(installation.survey)))
      restoreFile(installation, file, PUSH_PURPOSE, empty, remove);
  },

  findFault(survey) {
    const { repository } = survey;
    const hooks = getHooksFolder(repository);
    const hook = path.join(hooks, "pre-push");
    const sign = hasOurRc(readConfig(survey)) ? OUR_RC : "lefthook";
    if (!isExecutable(hook) || !readFile(survey, hook).includes(sign)) {
      const install = `run ${getExecCommand(survey, "lefthook install")}.`;
      return isInside(repository.commonDir, hooks)
        ? {
            problem: `lefthook's pre-push hook is not installed in this clone, or does not follow ${getFile(survey)}.`,
            remedy: `Install the dependencies, and ${install}`,
          }
        : {
            problem: `core.hooksPath points to ${hooks}, which does not run lefthook.`,
            remedy: `Unset core.hooksPath, and ${install}`,
          };
    }
    const isOff = ["0", "false"].includes(process.env.LEFTHOOK ?? "");
    return isOff
      ? { problem: "The LEFTHOOK variable turns the hooks off.", remedy: "Unset LEFTHOOK." }
      : undefined;
  },

  activate(survey) {
    const { commonDir } = survey.repository;
    const hooks = getHooksFolder(survey.repository);
    const hook = readFile(survey, path.join(hooks, "pre-push"));
    // Its installer would set a hook of the project's own aside, and so turn it off.
    if (
      isInside(commonDir, hooks) &&
      (hook === "" || hook.includes("call_lefthook") || holdsOnlyOurSteps(hook))
    )
      runLefthook(survey, ["install"]);
  },

  // `lefthook run` would also start the project's other jobs, so the merged config, local file included, is read instead.
  getCheckProbe(survey) {
    const file = getFile(survey);
    const merged = runLefthook(survey, ["dump"]);
    if (merged === undefined) {
      return {
        problem: `lefthook is not installed, or cannot read ${file}.`,
        remedy: "Install the dependencies, and run `lefthook validate`.",
      };
    }
    const config = readYaml(merged);
    return hasOurRc(config) ? getShellProbe(survey, PUSH_SCRIPT) : findCheckJob(config, file);
  },
};

function findCheckJob(config: unknown, file: string): string[] | Fault {
  const section = getValueAt(config, ["pre-push"]);
  const jobs = listJobs(section).filter(({ run }) => run.includes(CHECK_COMMAND));
  const withFiles = jobs.find(({ job, run }) => getValueAt(job, ["files"]) && run.includes("{files}"));
  const found = withFiles ?? jobs[0];
  if (!found) {
    return {
      problem: `lefthook does not run \`${CHECK_COMMAND}\`.`,
      remedy: "Run `guardlint init`, and look for an override in lefthook-local.yml.",
    };
  }
  const parts = [...found.parents, found.job];
  const tags = parts
    .flatMap((part) => [getValueAt(part, ["tags"])].flat())
    .flatMap((tag) => (typeof tag === "string" ? tag.split(" ") : []));
  const excluded = [
    ...getArrayAt(section, ["exclude_tags"]),
    ...(process.env.LEFTHOOK_EXCLUDE?.split(",") ?? []),
  ];
  const isFiltered = parts.some((part) => getValueAt(part, ["glob"]) ?? getValueAt(part, ["root"]));
  if (
    parts.some(isConditional) ||
    isFiltered ||
    [found.name, ...tags].some((name) => excluded.includes(name))
  ) {
    return {
      problem: `lefthook skips its "${found.name}" command for some or all pushes.`,
      remedy: `Take the \`only\`, \`skip\`, \`glob\`, \`root\` or exclusion that covers it out of ${file}, lefthook-local.yml or LEFTHOOK_EXCLUDE. A condition can move to the jobs that need it.`,
    };
  }
  if (!withFiles) {
    return {
      problem: `lefthook skips \`${CHECK_COMMAND}\` when it sees no pushed files, as for a branch that is not checked out.`,
      remedy:
        "Give that job `files: echo package.json`, and write its `run` in quotes with ` # {files}` at the end.",
    };
  }
  return getValueAt(found.job, ["use_stdin"]) === true
    ? ["-c", found.run.replace("{files}", LAUNCHER_FILE)]
    : {
        problem: `\`${CHECK_COMMAND}\` is not given git's input.`,
        remedy: "Give that job `use_stdin: true`.",
      };
}
