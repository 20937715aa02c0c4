import type { Fault } from "../fault.ts";

export type Layer = "install" | "L1" | "L2" | "L3" | "L4" | "lint" | "state";

/** One row of `doctor`'s table. */
export interface CheckResult {
  layer: Layer;
  /** The id of the client that it is about, if any. */
  client?: string;
  check: string;
  /** A `warning` is worth knowing, but means no layer is off. */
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
