import path from "node:path";
import type { Command } from "commander";
import { VERDICTS } from "../../src/project/events/log.ts";
import { readEventsBackwards } from "../../src/project/events/read.ts";
import { parseSince } from "../../src/project/events/since.ts";
import { summarise, type Summary } from "../../src/project/events/summary.ts";
import { describePeriod, describeSkippedLines, getTables } from "../../src/project/events/tables.ts";
import { requireRepository } from "../../src/platform/git/repository.ts";
import { examples, print, printError, printJson, printTable } from "../output.ts";

interface Options {
  since?: string;
  json?: boolean;
  html?: string;
}

export function register(program: Command): void {
  program
    .command("stats")
    .description("Show what the guards passed, blocked and let through")
    .option("--since <when>", "only the last 24h, 7d or 2w, say, or events since a date or an ISO time")
    .option("--json", "print JSON")
    .option("--html <file>", "write one self-contained page with charts")
    .addHelpText("after", examples("guardlint stats --since 7d", "guardlint stats --html report.html"))
    .action(async ({ since, json, html }: Options) => {
      const start = since === undefined ? undefined : parseSince(since);
      const repository = requireRepository();
      const summary = summarise(readEventsBackwards(repository), start);
      if (html !== undefined) {
        const { writePage } = await import("../../src/workflow/stats-page/write-page.ts");
        writePage(path.resolve(html), repository, summary);
      }
      if (json) printJson(summary);
      else if (html === undefined) printSummary(summary);
      else print(`Wrote ${html}`);
      const skipped = describeSkippedLines(summary);
      if (skipped !== undefined) printError(skipped);
    });
}

function printSummary(summary: Summary): void {
  print(describePeriod(summary));
  if (summary.days.length === 0) return;
  printTable([VERDICTS, VERDICTS.map((verdict) => summary.totals[verdict])]);
  for (const { title, header, rows } of getTables(summary)) {
    print(`\n${title}`);
    printTable([header, ...rows.map((row) => row.map(withoutControls))]);
  }
}

/** An agent chooses the paths, and a terminal would act on an escape code in one. */
function withoutControls(cell: string | number): string {
  return String(cell).replaceAll(/\p{Cc}/gu, "\ufffd");
}
