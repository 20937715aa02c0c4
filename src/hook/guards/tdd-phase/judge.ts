import path from "node:path";
import type { ReadAction } from "../../../agents/actions.ts";
import { loadConfigOrDefaults } from "../../../project/config/load.ts";
import { resolveLinks, toRelative } from "../../../platform/files/paths.ts";
import { getStats } from "../../../platform/files/read.ts";
import { findRepository } from "../../../platform/git/repository.ts";
import type { Verdict } from "../../guard.ts";
import { getFixedPart, isAtOrBelow, isExclusion } from "../../../workflow/ledger/patterns.ts";
import type { Workspace } from "../../../workflow/ledger/store.ts";
import type { Target } from "../../targets.ts";
import { listSome } from "../../../platform/lists.ts";
import { isTestFile } from "../../../platform/test-files.ts";
import { createClassifier } from "../../../workflow/tdd/files.ts";
import { IMPLEMENTER, mayImplement } from "./subagents.ts";
import { describePhase, PHASES, type Phase } from "../../../workflow/tdd/phases.ts";
import { readTddState } from "../../../workflow/tdd/state.ts";

const BACK = "If a test is wrong, `guardlint tdd back` returns to RED.";
const MAINTENANCE =
  'A refactor, an upgrade or the removal of dead code has no failing test to start from: for those, run `guardlint tdd maintenance "<reason>"`, which the reviewer sees.';
const OTHER_WAYS: Partial<Record<Phase, string>> = {
  "PRE-FLIGHT": `\`guardlint tdd\` names the note. ${MAINTENANCE}`,
  RED: MAINTENANCE,
  GREEN: BACK,
};

export async function judgePhase(
  { repository, config }: Workspace,
  targets: readonly Target[],
  subagent: string | undefined,
): Promise<Verdict | undefined> {
  const { phase, frozen } = readTddState(repository);
  const getKind = createClassifier(config, frozen);
  const isOtherSubagent = phase === "GREEN" && !mayImplement(config, subagent);
  const isRefused = (file: string) => {
    const kind = getKind(file);
    return kind !== undefined && (isOtherSubagent || !PHASES[phase].writes.includes(kind));
  };
  const suspects = targets.filter(({ action, file }) => action.recursive === true || isRefused(file));
  if (suspects.length === 0) return undefined;

  const { createWorkflowFileMatcher } = await import("../../../workflow/ledger/always-in-scope.ts");
  const { readCheckpoint } = await import("../../../workflow/tdd/checkpoints.ts");
  const { listChangedFiles, withoutExempt } = await import("../support/exemptions.ts");
  const isWorkflowFile = createWorkflowFileMatcher(repository.root, config);
  const affected = listChangedFiles(repository, suspects, () => readCheckpoint(repository, "allowed"));
  const refused = withoutExempt(
    repository,
    affected.filter((file) => isRefused(file) && !isWorkflowFile(file)),
  );
  const [first] = refused;
  if (first === undefined) return undefined;

  const reason =
    isOtherSubagent && getKind(first) === "source"
      ? `In GREEN, source is written by the main agent or a subagent that implements, such as ${config.tdd.implementers?.[0] ?? IMPLEMENTER}. Report back, so that the work goes there.`
      : describeWaysOn(phase);
  const message = `${listSome(refused, 5)} may not be changed now. ${reason}`;
  return { outcome: "blocked", path: path.join(repository.root, first), message };
}

export function describeWaysOn(phase: Phase): string {
  return [describePhase(phase), OTHER_WAYS[phase]].join(" ").trimEnd();
}

/** In RED, tests come from the requirement, and not from the code that they will judge. */
export async function judgeTestWriterRead(
  action: ReadAction,
  subagent: string,
): Promise<Verdict | undefined> {
  const absolute = resolveLinks(action.path);
  const repository = findRepository(absolute);
  if (!repository) return undefined;
  const { config } = loadConfigOrDefaults(repository.root);
  if (config.tdd.paths.length === 0 || readTddState(repository).phase !== "RED") return undefined;

  const file = toRelative(repository.root, absolute);
  const holdsSource = (pattern: string) =>
    !isExclusion(pattern) &&
    (isAtOrBelow(file, getFixedPart(pattern)) || isAtOrBelow(getFixedPart(pattern), file));
  const isImplementation = getStats(absolute)?.isDirectory()
    ? !isTestFile(`${file}/`) && config.tdd.paths.some(holdsSource)
    : createClassifier(config)(file) === "source";
  if (!isImplementation || file.split("/").includes("node_modules")) return undefined;
  const { createWorkflowFileMatcher } = await import("../../../workflow/ledger/always-in-scope.ts");
  if (createWorkflowFileMatcher(repository.root, config)(file)) return undefined;
  return {
    outcome: "blocked",
    path: absolute,
    message: `${file || "The repository"} holds implementation, which ${subagent} does not read in RED. Write the tests from the PRD, the note and other test files, and report any signature that you lack.`,
  };
}

export function describeForBrief({ repository, config }: Workspace): string {
  const { phase } = readTddState(repository);
  if (phase === "LIFTED") return "The ticket is finished, so the TDD phases are lifted for review fixes.";
  return `${describePhase(phase)} It applies to: ${config.tdd.paths.join(", ")}`;
}
