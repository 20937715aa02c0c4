import { GuardlintError } from "../../platform/errors.ts";
import { findDocument } from "./browse.ts";
import type { Database } from "./database.ts";
import { parseMarkdownFile, toLine } from "./markdown-file.ts";
import {
  createRandomId,
  createRow,
  getRevision,
  isLive,
  reviseRow,
  type Content,
  type LiveRow,
} from "./row.ts";
import { getRow, saveRow } from "./rows.ts";
import type { RowType, Summary } from "./types.ts";

/** What the command line gives. It wins over front matter in `markdown`. */
export interface Changes {
  type?: RowType;
  title?: string;
  tags?: string[];
  ticket?: string[];
  status?: string;
  link?: string[];
  supersedes?: string[];
  markdown?: string;
}

export function addDocument(
  database: Database,
  changes: Changes & { type: RowType; markdown: string },
): Summary {
  return database.write(() => {
    const empty = {
      type: changes.type,
      title: "",
      body: "",
      tags: [],
      tickets: [],
      links: [],
      supersedes: [],
      extra: {},
    };
    const row = createRow(createRandomId(), applyChanges(database, empty, changes));
    saveRow(database, row);
    return findDocument(database, row.id).summary;
  });
}

export function editDocument(database: Database, reference: string, changes: Changes): Summary {
  return database.write(() => {
    const row = findRow(database, reference);
    const content = applyChanges(database, row.content, changes);
    if (getRevision(content) !== getRevision(row.content)) saveRow(database, reviseRow(row, content));
    return findDocument(database, row.id).summary;
  });
}

export function removeDocument(database: Database, reference: string): { id: string; title: string } {
  return database.write(() => {
    const row = findRow(database, reference);
    saveRow(database, reviseRow(row, undefined));
    return { id: row.id, title: row.content.title };
  });
}

export function findRow(database: Database, reference: string): LiveRow {
  const { id, source = "a file" } = findDocument(database, reference).summary;
  const row = getRow(database, id);
  if (!isLive(row)) throw new GuardlintError(`${id} is an entry of ${source}, not a row. Edit that file.`);
  return row;
}

function applyChanges(database: Database, content: Content, changes: Changes): Content {
  const file = changes.markdown === undefined ? undefined : parseMarkdownFile(changes.markdown).content;
  if (file?.body.trim() === "")
    throw new GuardlintError("The body is empty. Give it with --file <path>, or on stdin.");
  const title = toLine(changes.title ?? file?.title ?? content.title);
  if (title === undefined) throw new GuardlintError("A document needs a title. Give --title.");

  const toIds = (references?: string[]) =>
    references?.map((reference) => findDocument(database, reference).summary.id);
  const chooseList = (key: "tags" | "tickets" | "links" | "supersedes", given: string[] | undefined) =>
    given ?? (file?.[key].length ? file[key] : content[key]);
  return {
    type: changes.type ?? file?.type ?? content.type,
    title,
    body: file?.body ?? content.body,
    tags: chooseList("tags", changes.tags),
    tickets: chooseList("tickets", changes.ticket),
    status: toLine(changes.status ?? file?.status ?? content.status),
    links: chooseList("links", toIds(changes.link)),
    supersedes: chooseList("supersedes", toIds(changes.supersedes)),
    extra: { ...content.extra, ...file?.extra },
  };
}
