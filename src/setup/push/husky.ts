// https://typicode.github.io/husky/how-to.html
import { spawnSync } from "node:child_process";
import path from "node:path";
import { isInside, toRelative } from "../../platform/files/paths.ts";
import { getStats } from "../../platform/files/read.ts";
import { dependsOn } from "../../project/packages.ts";
import { findProjectProgram, getExecCommand, type Survey } from "../survey.ts";
import { getHooksFolder, type HookManager } from "./manager.ts";
import {
  getShellProbe,
  installShellHook,
  isExecutable,
  listShellCommands,
  uninstallShellHook,
} from "./shell-hook.ts";

/** Husky 9 points git at the `_` inside its folder, which can have any name. */
function findActiveFolder({ repository }: Survey): string | undefined {
  const hooks = toRelative(repository.root, getHooksFolder(repository));
  if (hooks.startsWith("../")) return undefined;
  if (path.posix.basename(hooks) === "_") return path.posix.dirname(hooks);
  return path.posix.basename(hooks) === ".husky" ? hooks : undefined;
}

function findFolder(survey: Survey): string | undefined {
  const places = [".", survey.home.folder].map((folder) => path.posix.join(folder, ".husky"));
  return (
    findActiveFolder(survey) ?? places.find((folder) => getStats(path.join(survey.repository.root, folder)))
  );
}

function getFile(survey: Survey): string {
  return `${findFolder(survey) ?? ".husky"}/pre-push`;
}

export function isHuskyActive(survey: Survey): boolean {
  return findActiveFolder(survey) !== undefined;
}

export const husky: HookManager = {
  title: "husky",
  // Husky 4 has no folder, and keeps plain hooks in git's.
  isInUse: (survey) =>
    findFolder(survey) !== undefined ||
    (survey.packages.some((found) => dependsOn(found, "husky")) &&
      !getStats(path.join(survey.repository.commonDir, "hooks/husky.sh"))),
  getFile,
  listCommands: (survey) => listShellCommands(survey, getFile(survey)),
  install({ survey, plan }, steps) {
    installShellHook(plan, getFile(survey), steps);
  },
  uninstall({ survey, plan }) {
    uninstallShellHook(plan, getFile(survey));
  },
  findFault(survey) {
    const { repository } = survey;
    const hooks = getHooksFolder(repository);
    const folder = path.posix.dirname(getFile(survey));
    const remedy = `Install the dependencies, and run ${getExecCommand(survey, folder === ".husky" ? "husky" : `husky ${folder}`)} in the repository's root.`;
    if (!isHuskyActive(survey)) {
      const problem = isInside(repository.commonDir, hooks)
        ? "husky is not set up in this clone, so git runs none of its hooks."
        : `core.hooksPath points to ${hooks}, not to husky's hooks.`;
      return { problem, remedy };
    }
    if (!isExecutable(path.join(hooks, "pre-push"))) {
      return {
        problem: `${toRelative(repository.root, hooks)}/pre-push is missing in this worktree, so git runs none of husky's hooks.`,
        remedy,
      };
    }
    return process.env.HUSKY === "0"
      ? { problem: "HUSKY=0 turns the hooks off.", remedy: "Unset HUSKY." }
      : undefined;
  },
  activate(survey) {
    const { root, commonDir } = survey.repository;
    // Its installer would overwrite a `core.hooksPath` that someone has pointed elsewhere.
    if (!isHuskyActive(survey) && !isInside(commonDir, getHooksFolder(survey.repository))) return;
    const program = findProjectProgram(survey, "husky");
    if (!program) return;
    const folder = path.posix.dirname(getFile(survey));
    // Up to husky 8, the program lay in `lib/` and took an `install` command.
    const isHusky9 = path.basename(path.dirname(program)) === "husky";
    spawnSync(process.execPath, [program, ...(isHusky9 ? [] : ["install"]), folder], {
      cwd: root,
      stdio: "ignore",
    });
  },
  getCheckProbe: (survey) => getShellProbe(survey, getFile(survey)),
};
