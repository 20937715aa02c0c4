import type { Fault } from "../fault.ts";

export type Layer = "install" | "L1" | "L2" | "L3" | "L4" | "lint" | "state";

/** One row of `doctor`'s table. */
export interface CheckResult {
  layer: Layer;
  /** The id of the client that it is about, if any. */
  client?: string;
  check: string;
  /** A `warning` is a part that is off by choice or could not be proved. */
  status: "ok" | "warning" | "failed";
  detail: string;
  remedy?: string;
}

export type Outcome = Pick<CheckResult, "status" | "detail" | "remedy">;

export const RUN_INIT = "Run `guardlint init`.";

export function passed(detail: string): Outcome {
  return { status: "ok", detail };
}

export function warned(detail: string, remedy: string): Outcome {
  return { status: "warning", detail, remedy };
}

export function failed(detail: string, remedy: string): Outcome {
  return { status: "failed", detail, remedy };
}

export function fromFault({ problem, remedy }: Fault): Outcome {
  return failed(problem, remedy);
}

/** Checks whose warning leaves every layer of the project on. */
const NOTES = ["last real call", "knowledge base", "launcher", "sub-folders"];

/** The verdict under the table. */
export function summarize(results: CheckResult[]): string {
  const failures = results.filter(({ status }) => status === "failed").length;
  if (failures > 0) return `${failures} of ${results.length} checks failed.`;
  const gaps = results.filter(({ status, check }) => status === "warning" && !NOTES.includes(check));
  if (gaps.length === 0) return "Every layer is on.";
  const names = [...new Set(gaps.map(({ check }) => check))].join(", ");
  return `No check failed, but not everything is checked. See the warnings for: ${names}.`;
}
