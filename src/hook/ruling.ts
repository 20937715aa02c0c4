import type { Verdict } from "./guard.ts";
import { GuardlintError } from "../platform/errors.ts";

/** A verdict with who gave it, after the guard's mode was applied. */
export interface Ruling extends Verdict {
  /** `hook` is the hook's own work around the guards. */
  guard: string;
}

/** A check that threw. Other people's error messages quote their input, which must stay out of the log. */
export function toErrorRuling(guard: string, error: unknown): Ruling {
  return { guard, outcome: "error", message: describeError(error) };
}

function describeError(error: unknown): string {
  if (error instanceof GuardlintError) return error.message;
  if (!(error instanceof Error)) return "The check crashed.";
  const kind = "code" in error ? String(error.code) : error.name;
  const place = /^ {4}(at .*)/.exec(error.stack?.split("\n")[error.message.split("\n").length] ?? "")?.[1];
  return `The check crashed with ${kind}${place ? ` ${place}` : ""}.`;
}
