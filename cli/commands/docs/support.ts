import { Option } from "commander";
import { requireRepository, type Repository } from "../../../src/platform/git/repository.ts";
import { openDatabase, type Database } from "../../../src/workflow/knowledge/database.ts";

export function typeOption(types: readonly string[], description: string): Option {
  return new Option("--type <type>", description).choices(types);
}

export async function withKnowledge<T>(
  work: (database: Database, repository: Repository) => T | Promise<T>,
): Promise<T> {
  const repository = requireRepository();
  const database = openDatabase(repository);
  try {
    return await work(database, repository);
  } finally {
    database.close();
  }
}
