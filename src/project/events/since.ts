import { GuardlintError } from "../../platform/errors.ts";

const MINUTE_MS = 60 * 1000;
const UNIT_MS: Record<string, number> = {
  m: MINUTE_MS,
  h: 60 * MINUTE_MS,
  d: 24 * 60 * MINUTE_MS,
  w: 7 * 24 * 60 * MINUTE_MS,
};

/** The moment that `--since` names: a span such as `7d`, or a date or time, which is local unless it says otherwise. */
export function parseSince(text: string, now = Date.now()): Date {
  const [, amount, unit = ""] = /^(\d{1,6}) ?([mhdw])$/i.exec(text.trim()) ?? [];
  if (amount !== undefined) return new Date(now - Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? 0));

  const [, day, time = "00:00"] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d.*))?$/.exec(text.trim()) ?? [];
  const moment = new Date(`${day ?? ""}T${time}`);
  // `Date` would read February 30 as a day in March.
  const isReal =
    !Number.isNaN(moment.getTime()) && new Date(`${day ?? ""}T00:00Z`).toISOString().startsWith(day ?? "");
  if (day !== undefined && isReal) return moment;
  throw new GuardlintError(
    `--since takes a span (30m, 24h, 7d, 2w), a date (2026-01-31) or an ISO time, not "${text}".`,
  );
}
