import path from "node:path";
import type { Command } from "commander";
import { GuardlintError } from "../../src/platform/errors.ts";
import { resolveLinks, toRelative } from "../../src/platform/files/paths.ts";
import { requireRepository, type Repository } from "../../src/platform/git/repository.ts";
import { chooseCopy, getDestination, listCopies, type StoredCopy } from "../../src/workflow/copies/find.ts";
import { restoreCopy, type Restored } from "../../src/workflow/copies/restore.ts";
import { KEPT_DAYS } from "../../src/workflow/copies/store.ts";
import { examples, print, printError, printJson, printTable } from "../output.ts";

const MAX_NAMES = 3;

export function register(program: Command): void {
  program
    .command("restore")
    .description("Bring back uncommitted work that an agent's command discarded")
    .argument("[id]", "the copy to bring back (default: the latest)")
    .argument("[paths...]", "only these files or folders of it")
    .option("--list", `show the copies of the last ${KEPT_DAYS} days`)
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      examples("guardlint restore", "guardlint restore --list", "guardlint restore 3f9a1c07 src/cart.ts"),
    )
    .action((id: string | undefined, paths: string[], options: { list?: boolean; json?: boolean }) => {
      if (options.list && id !== undefined)
        throw new GuardlintError("--list takes no id. Give one or the other.");
      const repository = requireRepository();
      const { copies, problems } = listCopies(repository);
      for (const problem of problems) printError(problem);
      if (options.list) {
        const summaries = copies.map((copy) => summarize(copy, repository));
        (options.json ? printJson : printList)(summaries);
        return;
      }
      const copy = chooseCopy(copies, repository, id);
      const named = paths.map((file) =>
        path.join(resolveLinks(path.dirname(path.resolve(file))), path.basename(path.resolve(file))),
      );
      const restored = restoreCopy(copy, repository, named);
      if (options.json) printJson({ id: copy.id, ...restored });
      else printRestored(copy, restored);
    });
}

type Summary = Pick<StoredCopy, "id" | "time" | "command"> & Restored;

function summarize(copy: StoredCopy, repository: Repository): Summary {
  const { id, time, command, parts } = copy;
  const files = parts.flatMap((part) => {
    const root = getDestination(copy, part, repository);
    return [...part.entries, ...part.staged].map(({ file }) => path.join(root, file));
  });
  return {
    id,
    time,
    command,
    files: [...new Set(files)],
    stashes: parts.flatMap(({ stashes }) => stashes.map(({ message }) => message)),
    branches: parts.flatMap(({ branches }) => branches.map(({ name }) => name.replace("refs/heads/", ""))),
  };
}

function describe({ files, stashes, branches }: Restored): string[] {
  // A repository's history is thousands of files, and one thing to its owner.
  const names = files.map((file) => toRelative(process.cwd(), file).replace(/(?<=(?:^|\/)\.git)\/.*/s, ""));
  return [
    ...new Set(names),
    ...stashes.map((message) => `stash "${message}"`),
    ...branches.map((name) => `branch ${name}`),
  ].map((text) => text.replace(/\p{Cc}/gu, "?"));
}

function printList(summaries: Summary[]): void {
  if (summaries.length === 0) print(`No copies. They last ${KEPT_DAYS} days.`);
  printTable(
    summaries.map((summary) => {
      const names = describe(summary);
      const more = names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : "";
      // Swedish dates read as `2026-03-09 14:05`, in the local time zone.
      const time = new Date(summary.time).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
      return [summary.id, time, names.slice(0, MAX_NAMES).join(", ") + more, summary.command];
    }),
  );
}

function printRestored({ id, command }: StoredCopy, restored: Restored): void {
  const names = describe(restored);
  if (names.length === 0)
    print(
      `Copy ${id}, made before \`${command}\`, is in place already. \`guardlint restore --list\` shows the others.`,
    );
  else print([`Restored copy ${id}, made before: ${command}`, ...names].join("\n  "));
  if (restored.stashes.length > 0) print("Stashes are back in `git stash list`.");
  for (const folder of restored.occupied ?? [])
    print(
      `${folder} holds a repository, so its history was left as it is. For the copy's, move it aside and restore again.`,
    );
  if (restored.keptAs !== undefined)
    print(`This overwrote newer work, which \`guardlint restore ${restored.keptAs}\` brings back.`);
}
