import { VERDICTS } from "./log.ts";
import { formatLocalTime, type Counts, type Summary } from "./summary.ts";

/** One part of the report, as the terminal and the page both show it. */
export interface Table {
  title: string;
  header: string[];
  rows: (string | number)[][];
}

const OBJECTIONS = VERDICTS.filter((verdict) => verdict !== "passed");

/** The tables that have rows. */
export function getTables({ guards, rules, files, clients, bypasses, latency }: Summary): Table[] {
  const count = <Key extends string>(
    title: string,
    key: Key,
    entries: (Record<Key, string> & Counts)[],
    verdicts: readonly (keyof Counts)[] = OBJECTIONS,
  ): Table => ({
    title,
    header: [key, ...verdicts],
    rows: entries.map((entry) => [entry[key], ...verdicts.map((verdict) => entry[verdict])]),
  });
  const tables: Table[] = [
    count("Guards", "guard", guards),
    count("Rules", "rule", rules),
    count("Top files", "path", files),
    count("Clients", "client", clients, VERDICTS),
    {
      title: "Bypasses",
      header: ["time", "client", "guard", "what"],
      rows: bypasses.map(({ time, client, guard, rule, path, detail }) => [
        formatLocalTime(time),
        client,
        guard ?? "",
        [path, rule, detail].filter(Boolean).join(" · "),
      ]),
    },
    {
      title: "Latency",
      header: ["calls", "median ms", "95th percentile ms", "slowest ms"],
      rows: latency ? [[latency.calls, latency.median_ms, latency.p95_ms, latency.max_ms]] : [],
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

/** Which days the report covers. */
export function describePeriod({ days, since }: Summary): string {
  const [first, last] = [days.at(0)?.date, days.at(-1)?.date];
  if (first === undefined || last === undefined)
    return since === null ? "No events yet." : `No events since ${formatLocalTime(since)}.`;
  return first === last ? `Verdicts on ${first}` : `Verdicts from ${first} to ${last}`;
}

export function describeSkippedLines({ skipped_lines: count }: Summary): string | undefined {
  if (count === 0) return undefined;
  return `Left out: ${count} damaged or newer ${count === 1 ? "line" : "lines"} of the log.`;
}
