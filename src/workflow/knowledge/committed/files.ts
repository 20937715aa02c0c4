import path from "node:path";
import * as v from "valibot";
import { listFolder, readText } from "../../../platform/files/read.ts";
import { parseStored } from "../../../platform/files/validated-json.ts";
import { writeJson } from "../../../platform/files/write.ts";
import { getErrorMessage } from "../../../platform/errors.ts";
import { pathInRepository } from "../../../project/config/fields.ts";
import { DOCS_FOLDER } from "../../../project/paths/memory.ts";
import type { ImportedFolder } from "../folders.ts";
import { rowSchema } from "../row-schema.ts";
import { deriveId, getRevision, type Row } from "../row.ts";
import { ROW_TYPES } from "../types.ts";

// Each file is named after its content and never changed, so no two branches can conflict. The names do not end in
// `.json`, which a project's formatter would claim.
const VERSION = 1;
const version = v.literal(VERSION);

const rowFileSchema = v.strictObject({ version, row: rowSchema });
const folderFileSchema = v.strictObject({
  version,
  path: pathInRepository,
  type: v.optional(v.picklist(ROW_TYPES)),
  created_at: v.string(),
});

export function listCommittedFiles(root: string): string[] {
  return listFolder(path.join(root, DOCS_FOLDER)).sort();
}

/** Tells one revision of one row from all others. Its files' names begin so. */
export function getRevisionKey({ id, history }: Pick<Row, "id" | "history">): string {
  return `${id}-${deriveId(history)}`;
}

export function getKeyOfFile(file: string): string {
  return path.basename(file).split("-", 2).join("-");
}

export function writeRowFile(root: string, row: Row): void {
  writeJson(path.join(root, DOCS_FOLDER, `${getRevisionKey(row)}-${deriveId(row)}.row`), {
    version: VERSION,
    row,
  });
}

export function readRowFiles(root: string, problems: string[]): Row[] {
  return readFiles(root, ".row", rowFileSchema, problems).map(({ row }) => {
    const revision = getRevision(row.content);
    // Someone edited the file, perhaps with a search and replace over the whole project.
    return revision === row.history.at(-1) ? row : { ...row, history: [...row.history, revision] };
  });
}

/** Lets other clones know of an imported folder, unless they can already. Returns whether it wrote a file. */
export function recordFolder(root: string, folder: ImportedFolder): boolean {
  const known = readFolderFiles(root, []).findLast((other) => other.path === folder.path);
  if (!v.is(pathInRepository, folder.path) || (known && known.type === folder.type)) return false;
  const record = { version: VERSION, ...folder, created_at: new Date().toISOString() };
  writeJson(path.join(root, DOCS_FOLDER, `${deriveId(record)}.import`), record);
  return true;
}

/** Oldest first. */
export function readFolderFiles(root: string, problems: string[]): ImportedFolder[] {
  return readFiles(root, ".import", folderFileSchema, problems)
    .sort((a, b) => a.created_at.localeCompare(b.created_at))
    .map(({ path, type }) => ({ path, type }));
}

function readFiles<Schema extends v.GenericSchema>(
  root: string,
  extension: string,
  schema: Schema,
  problems: string[],
): v.InferOutput<Schema>[] {
  return listCommittedFiles(root)
    .filter((name) => name.endsWith(extension))
    .flatMap((name) => {
      const file = `${DOCS_FOLDER}/${name}`;
      try {
        return [parseStored(file, readText(path.join(root, file)) ?? "", schema, VERSION)];
      } catch (error) {
        problems.push(getErrorMessage(error));
        return [];
      }
    });
}
