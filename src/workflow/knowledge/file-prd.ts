import type { Repository } from "../../platform/git/repository.ts";
import { getErrorMessage } from "../../platform/errors.ts";
import { withDatabase } from "./database.ts";
import { importFile, toSource } from "./import-file.ts";
import { parseMarkdownFile, readDocument } from "./markdown-file.ts";
import { describeMissingSqlite } from "./sqlite.ts";

/** Files a copy of a finished PRD. The file stays, and a failure is returned, never thrown. */
export async function filePrd(
  repository: Repository,
  file: string,
  ticket: string,
): Promise<{ id: string } | { problem: string }> {
  const problem = await describeMissingSqlite(repository.root);
  if (problem !== undefined) return { problem };
  try {
    const source = toSource(repository.root, file);
    const prd = parseMarkdownFile(readDocument(file, source));
    const { id } = withDatabase(repository, (database) =>
      database.write(() =>
        importFile(database, repository.root, source, prd, { type: "prd", tickets: [ticket] }),
      ),
    );
    return { id };
  } catch (error) {
    return { problem: getErrorMessage(error) };
  }
}
