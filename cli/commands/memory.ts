import { Option, type Command } from "commander";
import { describeEntry } from "../../src/workflow/memory/render.ts";
import { toOneLine } from "../../src/platform/markdown/escape.ts";
import { ENTRY_TYPES, type EntryType } from "../../src/analysis/memory/format.ts";
import { findMemoryRoot, MEMORY_STORE } from "../../src/project/paths/memory.ts";
import { refreshBlocks } from "../../src/workflow/memory/refresh.ts";
import { addEntry, initStore, listEntries, removeEntry } from "../../src/workflow/memory/store.ts";
import { checkMemory, syncMemory, type SyncReport } from "../../src/workflow/memory/sync.ts";
import { collectList } from "../options.ts";
import { examples, EXIT, print, printError, printJson, printTable } from "../output.ts";

interface Options {
  type?: EntryType;
  reason?: string;
  tags?: string[];
  ban?: string[];
  bans?: boolean;
  search?: string;
  check?: boolean;
  json?: boolean;
}

const getRoot = () => findMemoryRoot(process.cwd()) ?? process.cwd();
const typeOption = (description: string) => new Option("--type <type>", description).choices(ENTRY_TYPES);

export function register(program: Command): void {
  const memory = program
    .command("memory")
    .description("Keep decisions in one store, and write them into every agent's instruction file")
    .addHelpText(
      "after",
      examples('guardlint memory add "Dates are UTC" --type convention', "guardlint memory sync"),
    );

  memory
    .command("init")
    .description(`Make an empty ${MEMORY_STORE}`)
    .addHelpText("after", examples("guardlint memory init"))
    .action(async () => {
      print(
        (await initStore(getRoot()))
          ? `Created ${MEMORY_STORE}. Commit it.`
          : `${MEMORY_STORE} exists already.`,
      );
    });

  memory
    .command("add")
    .description("Add an entry")
    .argument("<text>", "what to remember")
    .addOption(typeOption("the kind of entry").makeOptionMandatory())
    .option("--reason <text>", "why")
    .option("--tags <a,b>", "labels to filter by", collectList)
    .option(
      "--ban <package>",
      "make importing this package a lint error (repeatable)",
      (name, names?: string[]) => [...(names ?? []), name],
    )
    .option("--json", "print the entry as JSON")
    // So that a text may begin with `--no-verify`. A mistyped option is then one argument too many.
    .allowUnknownOption()
    .addHelpText(
      "after",
      examples(
        'guardlint memory add "Postgres, not SQLite" --type decision --reason "many writers" --ban better-sqlite3',
      ),
    )
    .action(async (text: string, { type, reason, tags, ban, json }: Options & { type: EntryType }) => {
      const entry = await addEntry(getRoot(), { type, text, reason, tags, bans: ban });
      const told = await tellAgents();
      if (json) printJson(entry);
      else print(`Added #${entry.id}. ${told}`);
    });

  memory
    .command("list")
    .description("List the entries")
    .addOption(typeOption("only this kind"))
    .option("--tag, --tags <a,b>", "only entries with all of these tags", collectList)
    .option("--search <text>", "only entries that contain this text")
    .option("--bans", "only entries that ban a package")
    .option("--json", "print an array of entries")
    .addHelpText("after", examples("guardlint memory list --type decision --tags db"))
    .action((options: Options) => {
      const entries = listEntries(getRoot(), options);
      if (options.json) printJson(entries);
      else if (entries.length === 0) print("No entries.");
      else printTable(entries.map((entry) => [`#${entry.id}`, entry.type, describeEntry(entry)]));
    });

  memory
    .command("remove")
    .description("Remove an entry. One that bans a package is for a person to remove")
    .argument("<id>", "its number in `guardlint memory list`")
    .addHelpText("after", examples("guardlint memory remove 3"))
    .action(async (id: string) => {
      const entry = await removeEntry(getRoot(), id);
      print(`Removed #${entry.id}: ${describeEntry(entry)}\n${await tellAgents()}`);
    });

  memory
    .command("sync")
    .description("Write the entries into the instruction files, and resolve a merge conflict among them")
    .option("--check", "write nothing, and exit 1 if a file is out of date")
    .option("--json", "print the report as JSON")
    .addHelpText("after", examples("guardlint memory sync", "guardlint memory sync --check"))
    .action(async ({ check, json }: Options) => {
      const report = check ? checkMemory(getRoot()) : await syncMemory(getRoot());
      if (json) printJson(report);
      else printReport(report);
      if (report.files.some(({ status, problem }) => status === "stale" || problem))
        process.exitCode = EXIT.failed;
    });
}

async function tellAgents(): Promise<string> {
  const { updated, warnings } = await refreshBlocks(getRoot());
  for (const warning of warnings) printError(`warning: ${warning}`);
  return updated.length > 0
    ? `Updated ${updated.join(", ")}.`
    : "Run `guardlint memory sync` to tell the agents.";
}

function printReport({ files, renumbered, resolved, warnings }: SyncReport): void {
  if (files.length === 0) print("There is no memory to write into an instruction file.");
  printTable(
    files.map(({ path, status }) => [resolved.includes(path) ? "resolved and staged" : status, path]),
  );
  for (const { from, to, text } of renumbered) print(`#${from} is now #${to}: ${toOneLine(text)}`);
  if (files.some(({ status }) => status === "stale")) print("Run `guardlint memory sync`.");
  for (const { path, problem } of files) if (problem) printError(`warning: ${path}: ${problem}`);
  for (const warning of warnings) printError(`warning: ${warning}`);
}
