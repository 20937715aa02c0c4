import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { resolveLinks } from "../../../platform/files/paths.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { getLintVerdicts } from "./verdicts.ts";

/** A config that takes longer to load goes on loading in the worker, and any failure shows at the first edit. */
const PATIENCE_MS = 2_000;

/** Lints an empty file, which starts the worker and shows whether linting works at all. */
export async function startLinting(context: GuardContext): Promise<Verdict[]> {
  if (!context.repository) return [];
  const file = path.join(resolveLinks(context.call.cwd), "src/guardlint-trial.tsx");
  const trial = getLintVerdicts([{ file, text: "", before: [] }], context, { stage: "before-tool" });
  const verdicts = await Promise.race([trial, setTimeout(PATIENCE_MS, [], { ref: false })]);
  return verdicts
    .filter(({ outcome }) => outcome === "error")
    .map(({ outcome, message }) => ({ outcome, message }));
}
