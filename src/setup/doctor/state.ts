import path from "node:path";
import { CONFIG_FILE } from "../../project/config/load.ts";
import type { Config } from "../../project/config/schema.ts";
import { readRecentErrors } from "../../project/events/health.ts";
import { DOCS_FOLDER } from "../../project/paths/memory.ts";
import { getStats, readSource } from "../../platform/files/read.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { getBase } from "../../analysis/history/base-cache.ts";
import { describeBlindSpot } from "../../analysis/history/base.ts";
import { getDatabasePath } from "../../workflow/knowledge/database.ts";
import { describeMissingSqlite } from "../../workflow/knowledge/sqlite.ts";
import { countLocalOnlyRows } from "../../workflow/knowledge/status.ts";
import { getErrorMessage } from "../../platform/errors.ts";
import { listSome } from "../../platform/lists.ts";
import { LAUNCHER_FILE, renderLauncher } from "../launcher.ts";
import { getAddCommand, isInstalled, type Survey } from "../survey.ts";
import { failed, passed, RUN_INIT, warned, type Outcome } from "./result.ts";

export function checkPackage(survey: Survey): Outcome {
  if (isInstalled(survey, "guardlint")) return passed("installed");
  const remedy = `Install the project's dependencies, or run ${getAddCommand(survey, ["guardlint", "eslint"])}.`;
  const { repository } = survey;
  return isInstalled({ ...survey, repository: { ...repository, root: repository.mainRoot } }, "guardlint")
    ? warned(
        "This worktree borrows the main checkout's install, and skips ESLint and tests before a push.",
        remedy,
      )
    : failed("guardlint is not installed in this checkout, so its guards are off.", remedy);
}

/** A project that was wired by hand has no launcher, and a missing one fails the probes. */
export function checkLauncher({ repository, home }: Survey, isExpected: boolean): Outcome | undefined {
  const text = readSource(path.join(repository.root, LAUNCHER_FILE));
  if (text === undefined) return isExpected ? failed(`${LAUNCHER_FILE} is missing.`, RUN_INIT) : undefined;
  if (text.replaceAll("\r\n", "\n") === renderLauncher(home.folder)) return passed(LAUNCHER_FILE);
  return warned(`${LAUNCHER_FILE} is not the one that this version writes.`, RUN_INIT);
}

/** An app in a sub-folder has its other settings beside its package.json, so this one is easily put there too. */
export function checkStrayConfigs({ files, packages }: Survey): Outcome | undefined {
  const strays = packages
    .map(({ folder }) => path.posix.join(folder, CONFIG_FILE))
    .filter((file) => file !== CONFIG_FILE && files.includes(file));
  return strays.length === 0
    ? undefined
    : warned(
        `Nothing reads ${listSome(strays)}.`,
        `Move its settings to ${CONFIG_FILE} at the repository's root, with paths from there.`,
      );
}

export function checkBase(repository: Repository): Outcome {
  try {
    const base = getBase(repository);
    if (base.commit === undefined)
      return warned("There is no commit yet, so no base to compare with.", "Commit, and push.");
    const blindSpot = describeBlindSpot(base);
    if (blindSpot === undefined) return passed(`${base.commit.slice(0, 7)} (${base.label})`);
    return warned("There is no base behind HEAD.", blindSpot);
  } catch (error) {
    return failed(getErrorMessage(error), "Correct or unset GUARDLINT_BASE.");
  }
}

export function checkRecentErrors(repository: Repository): Outcome {
  const errors = readRecentErrors(repository);
  if (errors.length === 0) return passed("none in the last day");
  const causes = new Set(
    errors.map(({ guard, detail }) => `${guard ?? "hook"}: ${detail ?? "no reason given"}`),
  );
  const count = errors.length === 1 ? "1 error event" : `${errors.length} error events`;
  return warned(
    `${count} in the last day, the last at ${errors[0]?.time ?? ""}. ${listSome([...causes])}`,
    "Each is a check that could not run, and let its call through. Fix the cause, then run `guardlint check`.",
  );
}

export async function checkKnowledge(repository: Repository, config: Config): Promise<Outcome | undefined> {
  const missing = await describeMissingSqlite(repository.root);
  if (missing !== undefined) {
    const stores = [getDatabasePath(repository), path.join(repository.root, DOCS_FOLDER)];
    const isUsed = config.docs.remote !== undefined || stores.some((store) => getStats(store));
    return isUsed
      ? warned("The knowledge base cannot be opened.", missing)
      : passed(`not in use. ${missing}`);
  }
  try {
    const count = countLocalOnlyRows(repository);
    if (count === 0) return undefined;
    const remedy = config.docs.remote
      ? "Run `guardlint docs sync`."
      : `Run \`guardlint docs sync\`, and commit ${DOCS_FOLDER}, which git must not ignore.`;
    return warned(`${count} ${count === 1 ? "row exists" : "rows exist"} on this machine only.`, remedy);
  } catch (error) {
    return warned("The knowledge base cannot be opened.", getErrorMessage(error));
  }
}
