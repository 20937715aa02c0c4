import type { GuardEvent } from "./log.ts";
import type { LoggedEvent } from "./read.ts";

export type Counts = Record<GuardEvent["verdict"], number>;

/** What `stats --json` prints. */
export interface Summary {
  since: string | null;
  totals: Counts;
  /** Each list of counts has the most blocks first. */
  guards: ({ guard: string } & Counts)[];
  rules: ({ rule: string } & Counts)[];
  clients: ({ client: string } & Counts)[];
  /** The files with the most verdicts other than a pass. */
  files: ({ path: string } & Counts)[];
  /** By local date, oldest first. */
  days: ({ date: string } & Counts)[];
  /** Every one, newest first. */
  bypasses: Pick<LoggedEvent, "time" | "client" | "guard" | "rule" | "path" | "detail">[];
  latency: Latency | null;
  /** Lines that are damaged, or from a newer guardlint. */
  skipped_lines: number;
}

interface Latency {
  calls: number;
  median_ms: number;
  p95_ms: number;
  max_ms: number;
}

const TOP_FILES = 10;

/** Sums up the log in one pass. An `undefined` stands for a line that could not be read. */
export function summarise(events: Iterable<LoggedEvent | undefined>, since?: Date): Summary {
  const totals = createCounts();
  const [guards, rules, clients, files, days] = [
    new Tally(),
    new Tally(),
    new Tally(),
    new Tally(),
    new Tally(),
  ];
  const bypasses: Summary["bypasses"] = [];
  const durations: number[] = [];
  const getDate = createDateReader();
  const start = since?.getTime() ?? -Infinity;
  let skipped = 0;
  let previous: LoggedEvent | undefined;

  for (const event of events) {
    if (!event) {
      skipped += 1;
      continue;
    }
    const { time, client, verdict, guard, rule, path, detail, duration_ms: duration } = event;
    const moment = Date.parse(time);
    if (moment < start) continue;
    totals[verdict] += 1;
    guards.add(guard, verdict);
    rules.add(rule, verdict);
    clients.add(client, verdict);
    days.add(getDate(moment), verdict);
    if (verdict !== "passed") files.add(path, verdict);
    if (verdict === "bypassed") bypasses.push({ time, client, guard, rule, path, detail });
    // The verdicts of one call stand together, and share its time and duration.
    const isSameCall = verdict !== "passed" && previous?.time === time && previous.duration_ms === duration;
    if (typeof duration === "number" && !isSameCall) durations.push(duration);
    previous = event;
  }

  return {
    since: since?.toISOString() ?? null,
    totals,
    guards: guards.rank().map(([guard, counts]) => ({ guard, ...counts })),
    rules: rules.rank().map(([rule, counts]) => ({ rule, ...counts })),
    clients: clients.rank().map(([client, counts]) => ({ client, ...counts })),
    files: files
      .rank()
      .slice(0, TOP_FILES)
      .map(([path, counts]) => ({ path, ...counts })),
    days: [...days.counts].sort(([a], [b]) => compare(a, b)).map(([date, counts]) => ({ date, ...counts })),
    bypasses: bypasses.sort((a, b) => compare(b.time, a.time)),
    latency: getLatency(durations),
    skipped_lines: skipped,
  };
}

function getTotal({ passed, blocked, bypassed, warned, error }: Counts): number {
  return passed + blocked + bypassed + warned + error;
}

class Tally {
  readonly counts = new Map<string, Counts>();

  add(name: string | undefined, verdict: keyof Counts): void {
    if (!name) return;
    let counts = this.counts.get(name);
    if (!counts) this.counts.set(name, (counts = createCounts()));
    counts[verdict] += 1;
  }

  rank(): [string, Counts][] {
    return [...this.counts].sort(
      ([nameA, a], [nameB, b]) => b.blocked - a.blocked || getTotal(b) - getTotal(a) || compare(nameA, nameB),
    );
  }
}

function createCounts(): Counts {
  return { passed: 0, blocked: 0, bypassed: 0, warned: 0, error: 0 };
}

/** Neighbours in the log are from the same day, so the date is worked out only when that changes. */
function createDateReader(): (moment: number) => string {
  let [start, end, date] = [0, 0, ""];
  return (moment) => {
    if (moment >= start && moment < end) return date;
    const day = new Date(moment);
    date = formatLocalTime(day).slice(0, "YYYY-MM-DD".length);
    start = day.setHours(0, 0, 0, 0);
    end = day.setHours(24, 0, 0, 0);
    return date;
  };
}

/** `2026-01-31 09:30`, in the machine's time zone. */
export function formatLocalTime(time: Date | string): string {
  const moment = new Date(time);
  const pad = (value: number) => String(value).padStart(2, "0");
  const date = [moment.getFullYear(), moment.getMonth() + 1, moment.getDate()].map(pad).join("-");
  return `${date} ${pad(moment.getHours())}:${pad(moment.getMinutes())}`;
}

function getLatency(durations: number[]): Latency | null {
  if (durations.length === 0) return null;
  const sorted = Float64Array.from(durations).sort();
  const at = (share: number) => sorted[Math.ceil(sorted.length * share) - 1] ?? 0;
  return { calls: sorted.length, median_ms: at(0.5), p95_ms: at(0.95), max_ms: at(1) };
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
