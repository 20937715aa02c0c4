// https://lefthook.dev/
import { spawnSync } from "node:child_process";
import path from "node:path";
import { stringify } from "yaml";
import { isInside } from "../../platform/files/paths.ts";
import { getStats, readSource } from "../../platform/files/read.ts";
import { getArrayAt, getValueAt } from "../../project/edit/json.ts";
import { extendFile, restoreFile } from "../installation.ts";
import { LAUNCHER_FILE, usesLauncher } from "../launcher.ts";
import { dependsOn, findProgram } from "../../project/packages.ts";
import type { Survey } from "../survey.ts";
import { isHuskyActive } from "./husky.ts";
import { getFormat, listJobs, readYamlSection, toCommands } from "./lefthook-config.ts";
import { getHooksFolder, type HookManager } from "./manager.ts";
import { isExecutable, PUSH_PURPOSE } from "./shell-hook.ts";
import { CHECK_COMMAND } from "./steps.ts";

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

/** The project's own lefthook, else the one on the PATH. Returns its output, or `undefined` when it fails. */
function runLefthook({ repository, home }: Survey, args: string[]): string | undefined {
  const folders = [repository.root, repository.mainRoot].map((checkout) => path.join(checkout, home.folder));
  const [program] = PACKAGES.flatMap((name) => findProgram(folders, name, "lefthook") ?? []);
  const options = { cwd: repository.root, encoding: "utf8" } as const;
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
  listCommands: (file, text) => listJobs(getFormat(file).read(text)).map(({ run }) => run),

  install(installation, steps) {
    const file = getFile(installation.survey);
    const { empty, add } = getFormat(file);
    const commands = toCommands(steps);
    if (extendFile(installation, file, PUSH_PURPOSE, empty, (text) => add(text, commands))) return;
    const lines = stringify(Object.fromEntries(commands), { lineWidth: 0 }).trimEnd().replace(/^/gm, "    ");
    installation.plan.todos.push(`Add these to the pre-push commands in ${file}:\n${lines}`);
  },

  uninstall(installation) {
    const file = getFile(installation.survey);
    const { empty, remove } = getFormat(file);
    if (usesLauncher(installation.plan.read(file)))
      restoreFile(installation, file, PUSH_PURPOSE, empty, remove);
  },

  findFault({ repository, packageManager }) {
    const hooks = getHooksFolder(repository);
    const hook = path.join(hooks, "pre-push");
    if (!isExecutable(hook) || !readSource(hook)?.includes("lefthook")) {
      const install = `run \`${packageManager.exec} lefthook install\`.`;
      return isInside(repository.commonDir, hooks)
        ? {
            problem: "lefthook's pre-push hook is not installed in this clone.",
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
    // Its installer would set a hook of the project's own aside, and so turn it off.
    if (isInside(commonDir, hooks) && !getStats(path.join(hooks, "pre-push")))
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
    const section = readYamlSection(merged);
    const jobs = listJobs(section).filter(({ run }) => run.includes(CHECK_COMMAND));
    const withFiles = jobs.find(({ job, run }) => getValueAt(job, ["files"]) && run.includes("{files}"));
    const found = withFiles ?? jobs[0];
    if (!found) {
      return {
        problem: `lefthook does not run \`${CHECK_COMMAND}\`.`,
        remedy: "Run `guardlint init`, and look for an override in lefthook-local.yml.",
      };
    }
    const excluded = [
      ...getArrayAt(section, ["exclude_tags"]),
      ...(process.env.LEFTHOOK_EXCLUDE?.split(",") ?? []),
    ];
    if (
      [section, found.job].some((part) => getValueAt(part, ["skip"]) === true) ||
      excluded.includes(found.name)
    ) {
      return {
        problem: `lefthook skips its "${found.name}" command.`,
        remedy: `Remove the skip or exclusion from ${file}, lefthook-local.yml or LEFTHOOK_EXCLUDE.`,
      };
    }
    if (!withFiles) {
      return {
        problem: `lefthook skips \`${CHECK_COMMAND}\` when it sees no pushed files, as for a branch that is not checked out.`,
        remedy:
          "Give that job `files: echo package.json`, and write its `run` in quotes with ` # {files}` at the end.",
      };
    }
    const script = found.run.replace("{files}", LAUNCHER_FILE);
    return { args: ["-c", script], passesStdin: getValueAt(found.job, ["use_stdin"]) === true };
  },
};
