// https://git-scm.com/docs/githooks#_pre_push
import path from "node:path";
import { isInside, resolveLinks, toRelative } from "../../platform/files/paths.ts";
import { getStats, readSource } from "../../platform/files/read.ts";
import type { Fault } from "../fault.ts";
import type { Survey } from "../survey.ts";
import { getHooksFolder, type HookManager } from "./manager.ts";
import {
  getShellProbe,
  installShellHook,
  isExecutable,
  listShellCommands,
  uninstallShellHook,
} from "./shell-hook.ts";
import { CHECK_COMMAND } from "./steps.ts";

function getFile({ repository }: Survey): string {
  return toRelative(repository.root, path.join(getHooksFolder(repository), "pre-push"));
}

/** Hooks outside the repository are usually a person's own, for all their repositories, and are not ours to edit. */
function findForeignFolder({ repository }: Survey): Fault | undefined {
  const folder = resolveLinks(getHooksFolder(repository));
  if (isInside(repository.root, folder) || isInside(repository.commonDir, folder)) return undefined;
  return {
    problem: `core.hooksPath points outside this repository, to ${folder}.`,
    remedy: "Unset it, or run `git config core.hooksPath .githooks`. Then run `guardlint init`.",
  };
}

export const plainHook: HookManager = {
  title: "a plain git hook",
  note: "Git does not clone hooks. Have each teammate run init once, or share the hook through lefthook or husky.",
  isInUse: () => true,
  getFile,
  listCommands: listShellCommands,
  install({ survey, plan }, steps) {
    if (!findForeignFolder(survey)) installShellHook(plan, getFile(survey), steps);
  },
  uninstall({ survey, plan }) {
    const { root, commonDir } = survey.repository;
    const files = [getFile(survey), toRelative(root, path.join(commonDir, "hooks/pre-push"))];
    for (const file of files) uninstallShellHook(plan, file);
  },
  findFault(survey) {
    const { root, commonDir } = survey.repository;
    const file = getFile(survey);
    const absolute = path.resolve(root, file);
    if (getStats(absolute) && !isExecutable(absolute))
      return { problem: `${file} is not executable.`, remedy: `Run \`chmod +x ${file}\`.` };
    if (readSource(absolute)?.includes(CHECK_COMMAND)) return undefined;
    const state = getStats(absolute) ? `does not run \`${CHECK_COMMAND}\`` : "is missing";
    const problem = isInside(commonDir, absolute)
      ? `${file} ${state}.`
      : `core.hooksPath points to ${path.posix.dirname(file)}, where pre-push ${state}.`;
    return findForeignFolder(survey) ?? { problem, remedy: "Run `guardlint init`." };
  },
  getCheckProbe: (survey) => getShellProbe(survey.repository.root, getFile(survey)),
};
