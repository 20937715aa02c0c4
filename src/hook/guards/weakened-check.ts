import { mayHoldCheck, mayWeaken } from "../../analysis/weakening/candidates.ts";
import { toRelative } from "../../platform/files/paths.ts";
import { readSource } from "../../platform/files/read.ts";
import type { Guard, Verdict } from "../guard.ts";
import { isRestoration, type Target } from "../targets.ts";
import { forgetRefused, takeAsked } from "./weakened-check/asked.ts";

const load = () => import("./weakened-check/judge.ts");

/** No agent gets to green by lowering the bar: before the write where its text is known, and at the turn's end where not. */
export const weakenedCheckGuard: Guard = {
  id: "weakened-check",
  watch:
    ({ repository }) =>
    (file) =>
      repository !== undefined && mayHoldCheck(toRelative(repository.root, file)),
  on: {
    async "before-tool"(context) {
      const verdicts: Verdict[] = [];
      for (const group of context.targets) {
        const targets = group.targets.filter(({ file }) => mayHoldCheck(file));
        if (targets.length > 0) forgetRefused(context, targets);
        if (targets.some(isSuspect)) verdicts.push(...(await load()).judgeWrites(group, context));
      }
      return verdicts;
    },
    async "turn-end"(context) {
      const { repository, turn } = context;
      if (!repository || !turn) return [];
      const asked = takeAsked(context);
      const hasSuspects = turn.changes.some(
        ({ file, text, before }) =>
          text !== undefined && mayWeaken(toRelative(repository.root, file), () => before[0]?.text, text),
      );
      return hasSuspects ? (await load()).judgeTurn(repository, turn.changes, asked, context) : [];
    },
  },
};

function isSuspect(target: Target): boolean {
  const { action, absolute, file } = target;
  if (action.kind !== "write" || action.text === undefined || isRestoration(target)) return false;
  return mayWeaken(file, () => readSource(absolute), action.text);
}
