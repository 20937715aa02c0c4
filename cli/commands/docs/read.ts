import { InvalidArgumentError, type Command } from "commander";
import type { ListFilter, ShownDocument } from "../../../src/workflow/knowledge/browse.ts";
import type { Database } from "../../../src/workflow/knowledge/database.ts";
import { isEmpty } from "../../../src/workflow/knowledge/documents.ts";
import type { SearchOptions } from "../../../src/workflow/knowledge/ranking.ts";
import { recordSearch } from "../../../src/workflow/knowledge/search-evidence.ts";
import { search, type Hit } from "../../../src/workflow/knowledge/search.ts";
import { DOCUMENT_TYPES, type Summary } from "../../../src/workflow/knowledge/types.ts";
import { collectList } from "../../options.ts";
import { examples, print, printError, printJson, printTable } from "../../output.ts";
import { ID_HELP, readKnowledge, typeOption } from "./support.ts";

const DEFAULT_LIMIT = 10;
const EMPTY =
  "The knowledge base is empty. Fill it with `guardlint docs add` or `guardlint docs import <folder>`, or with `guardlint docs sync` if the team has a remote.";

export function registerReading(docs: Command): void {
  docs
    .command("search")
    .description("Find documents, anti-patterns and memory entries, best first")
    .argument("<words...>", "any text, in Korean or English")
    .addOption(typeOption(DOCUMENT_TYPES, "only this kind"))
    .option("--limit <n>", "how many hits", parseLimit, DEFAULT_LIMIT)
    .option("--json", "print an array of hits")
    // So that `--no-verify` is something to search for.
    .allowUnknownOption()
    .addHelpText("after", examples('guardlint docs search "why did we drop SQLite" --type adr'))
    .action(async (words: string[], options: SearchOptions & { json?: boolean }) => {
      const { hits, hasNothing } = await readKnowledge((database, repository) => {
        recordSearch(repository);
        const hits = search(database, words.join(" "), options);
        return { hits, hasNothing: hits.length === 0 && isEmpty(database) };
      });
      if (options.json) printJson(hits);
      else print(hits.length === 0 ? "No matches." : hits.map(formatHit).join("\n\n"));
      if (hasNothing) (options.json ? printError : print)(EMPTY);
    });

  docs
    .command("list")
    .description("List documents, newest first")
    .addOption(typeOption(DOCUMENT_TYPES, "only this kind"))
    .option("--tag, --tags <a,b>", "only those with all of these tags", collectList)
    .option("--ticket <ticket>", "only those of this ticket", collectList)
    .option("--status <status>", "only those whose status starts with this, such as accepted or superseded")
    .option("--since <yyyy-mm-dd>", "only those of this day or later", parseDay)
    .option("--conflicts", "only the copies that conflicting edits left")
    .option("--limit <n>", "how many", parseLimit)
    .option("--json", "print an array of documents")
    .addHelpText("after", examples("guardlint docs list --type adr --status accepted"))
    .action(async (options: ListFilter & { json?: boolean }) => {
      const found = await browse((module, database) => module.listDocuments(database, options));
      if (options.json) printJson(found);
      else if (found.length === 0) print("No documents.");
      else
        printTable(
          found.map((summary) => [summary.id, summary.type, summary.date ?? "", formatTitle(summary)]),
        );
    });

  docs
    .command("show")
    .description("Print one document")
    .argument("<id>", ID_HELP)
    .option("--json", "print it as JSON")
    .addHelpText("after", examples("guardlint docs show 3f9c2a"))
    .action(async (id: string, { json }: { json?: boolean }) => {
      const document = await browse((module, database) => module.showDocument(database, id));
      if (json) printJson(document);
      else print(formatDocument(document));
    });

  docs
    .command("neighbors")
    .description("List the documents that link to one, that it links to, or that share a ticket with it")
    .argument("<id>", ID_HELP)
    .option("--json", "print an array of documents")
    .addHelpText("after", examples("guardlint docs neighbors 3f9c2a"))
    .action(async (id: string, { json }: { json?: boolean }) => {
      const found = await browse((module, database) => module.findNeighbors(database, id));
      if (json) printJson(found);
      else if (found.length === 0) print("No neighbors.");
      else
        printTable(
          found.map((other) => [other.relations.join(", "), other.id, other.type, formatTitle(other)]),
        );
    });
}

async function browse<T>(
  work: (module: typeof import("../../../src/workflow/knowledge/browse.ts"), database: Database) => T,
): Promise<T> {
  const module = await import("../../../src/workflow/knowledge/browse.ts");
  return readKnowledge((database) => work(module, database));
}

function formatTitle({ title, superseded, conflict_of }: Summary): string {
  return (
    title + (superseded ? " [superseded]" : "") + (conflict_of ? ` [conflict copy of ${conflict_of}]` : "")
  );
}

function formatHit(hit: Hit): string {
  const place = [hit.source, hit.heading === hit.title ? "" : hit.heading].filter(Boolean).join(" § ");
  const details = [place, hit.snippet, `matched: ${hit.matched.join(", ")}`].filter(Boolean);
  return [`${hit.id}  ${hit.type}  ${formatTitle(hit)}`, ...details].join("\n  ");
}

function formatDocument(document: ShownDocument): string {
  const { id, type, status, date, tags, tickets, source, extra, body } = document;
  const fields = {
    id,
    title: formatTitle(document),
    type,
    status,
    date,
    tags: tags.join(", "),
    tickets: tickets.join(", "),
    source,
  };
  const others = Object.entries(extra).filter(([name]) => !Object.hasOwn(fields, name));
  const header = [...Object.entries(fields), ...others].flatMap(([name, value]) =>
    value ? `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}` : [],
  );
  return `${header.join("\n")}\n\n${body.replace(/^\n+/, "").trimEnd()}`;
}

function parseLimit(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(value);
}

function parseDay(value: string): string {
  if (!/^\d{4}-\d\d-\d\d$/.test(value))
    throw new InvalidArgumentError("It must be a day, such as 2026-03-01.");
  return value;
}
