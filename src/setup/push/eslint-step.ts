import path from "node:path";
import { isInside } from "../../platform/files/paths.ts";
import { getStats } from "../../platform/files/read.ts";
import { listSome } from "../../platform/lists.ts";
import { isEslintOlderThan, listEslintConfigs } from "../eslint/configs.ts";
import type { Installation } from "../installation.ts";
import { getExecCommand, type Survey } from "../survey.ts";

const LOOKUP_FLAG = / --flag \w+_config_lookup_from_file/;

function hasWorkspaceConfigs(survey: Survey): boolean {
  const { folder } = survey.home;
  return listEslintConfigs(survey)
    .map((file) => path.posix.dirname(file))
    .some((each) => each !== folder && isInside(folder, each));
}

/** Without its flag, ESLint 9 judges every workspace by the config of the folder that it runs in. */
function getProgram(survey: Survey): string {
  if (!isEslintOlderThan(survey, 10, 0) || !hasWorkspaceConfigs(survey)) return "eslint";
  return `eslint --flag ${isEslintOlderThan(survey, 9, 30) ? "unstable" : "v10"}_config_lookup_from_file`;
}

/** ESLint 10 refuses the flag that 9 needed. */
export function dropOutdatedFlag(survey: Survey, command: string): string {
  return isEslintOlderThan(survey, 10, 0) ? command : command.replace(LOOKUP_FLAG, "");
}

export function getEslintCommand(survey: Survey): string | undefined {
  const command = `${getProgram(survey)} --max-warnings 0`;
  // Without the flag, which came with 9.28, fixing a suppressed finding would fail the push.
  if (!isEslintOlderThan(survey, 9, 28)) return `${command} --pass-on-unpruned-suppressions`;
  const suppressions = path.join(survey.repository.root, survey.home.folder, "eslint-suppressions.json");
  return getStats(suppressions) || isEslintOlderThan(survey, 9, 24) ? undefined : command;
}

export function describeWayToCleanEslint(
  { survey, record }: Installation,
  { reason, output }: { reason: string; output: string },
): string {
  const eslint = (flags: string) => getExecCommand(survey, getProgram(survey), flags);
  const ours = [...record.created, ...Object.keys(record.copies)].filter(
    (file) =>
      !record.eslintConfigs.includes(file) && output.includes(path.join(survey.repository.root, file)),
  );
  return [
    `Pre-push runs without ESLint, which is not clean today (${reason}).`,
    ours.length > 0 && `It reports files that init wrote: add ${listSome(ours)} to the config's \`ignores\`.`,
    `Fix what ${eslint("--max-warnings 0")} reports, or set today's errors aside with ${eslint("--suppress-all")} and fix the warnings.`,
    hasWorkspaceConfigs(survey) &&
      "A workspace's own lint script reads only the suppressions that were made in its folder.",
    "Then run init again.",
  ]
    .filter(Boolean)
    .join(" ");
}
