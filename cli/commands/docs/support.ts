import { Option } from "commander";
import { GuardlintError } from "../../../src/platform/errors.ts";
import { requireRepository, type Repository } from "../../../src/platform/git/repository.ts";
import { openDatabase, type Database } from "../../../src/workflow/knowledge/database.ts";
import { withCurrentIndex } from "../../../src/workflow/knowledge/refresh/current.ts";
import { describeMissingSqlite } from "../../../src/workflow/knowledge/sqlite.ts";
import { printError } from "../../output.ts";

export const ID_HELP = "the document's id, the first four or more characters of that, or its source path";

export function typeOption(types: readonly string[], description: string): Option {
  return new Option("--type <type>", description).choices(types);
}

export async function withKnowledge<T>(
  work: (database: Database, repository: Repository) => T | Promise<T>,
): Promise<T> {
  const repository = requireRepository();
  const missing = await describeMissingSqlite(repository.root);
  if (missing !== undefined) throw new GuardlintError(missing);
  const database = openDatabase(repository);
  try {
    return await work(database, repository);
  } finally {
    database.close();
  }
}

/** The same, with the index as this worktree's files stand. */
export function withCurrentKnowledge<T>(
  work: (database: Database, repository: Repository) => T | Promise<T>,
): Promise<T> {
  return withKnowledge(async (database, repository) => {
    await withCurrentIndex(database, repository, () => undefined, warn);
    return work(database, repository);
  });
}

/** The same for reading, during which no command in another worktree can change the index. */
export function readKnowledge<T>(work: (database: Database, repository: Repository) => T): Promise<T> {
  return withKnowledge((database, repository) =>
    withCurrentIndex(database, repository, () => work(database, repository), warn),
  );
}

function warn(message: string): void {
  printError(`warning: ${message}`);
}
