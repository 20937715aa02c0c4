import { hostname } from "node:os";
import path from "node:path";
import { isInside, resolveLinks, toRelative } from "../../platform/files/paths.ts";
import { parseOutline } from "../../platform/markdown/outline.ts";
import { lazy } from "../../platform/lazy.ts";
import { splitCommaList } from "../../platform/lists.ts";
import { looksLikeAdr } from "./adr.ts";
import type { Database } from "./database.ts";
import { toLine, type MarkdownFile } from "./markdown-file.ts";
import {
  createConflictCopy,
  createRow,
  deriveId,
  getRevision,
  isLive,
  reviseRow,
  type Content,
} from "./row.ts";
import { getRow, saveRow } from "./rows.ts";
import { toPlainHeading } from "./sections.ts";
import type { RowType } from "./types.ts";

export interface ImportOptions {
  type?: RowType;
  tickets?: string[];
  /** For a file that has no row yet. */
  folderType?: RowType;
  /** Nobody asked for this import, so it neither brings back a removed row nor takes a row back. */
  isAutomatic?: boolean;
}

export interface ImportedFile {
  id: string;
  outcome: "added" | "updated" | "unchanged";
  warning?: string;
  /** The file's content, where the row has moved on from that. */
  earlier?: Content;
}

const TYPE_BY_FOLDER: [RegExp, RowType][] = [
  [/^(?:adrs?|decisions|decision-records)$/i, "adr"],
  [/^dev[-_ ]?logs?$/i, "dev-log"],
  [/^prds?$/i, "prd"],
  [/^research$/i, "research"],
];

/** How a row names its file: from the worktree's root, which is the same on every machine, or else in full. */
export function toSource(root: string, file: string): string {
  return (isInside(root, file) ? toRelative(root, file) : file.split(path.sep).join("/")).normalize("NFC");
}

/** A link that came with a clone must not draw in, unasked, a file from elsewhere on this machine. */
export function isOwnFile(root: string, file: string): boolean {
  return isInside(root, resolveLinks(file));
}

export function getCheckoutId(root: string): string {
  return deriveId(hostname(), root);
}

/** Adds a file's row or brings it up to date. An edit that was made to the row is never lost to the file. */
export function importFile(
  database: Database,
  root: string,
  source: string,
  file: MarkdownFile,
  options: ImportOptions,
): ImportedFile {
  const { revision: exportedRevision, ...exported } = file.exported ?? {
    id: deriveId(source),
    revision: undefined,
  };
  const { id } = exported;
  const row = getRow(database, id);
  // What an earlier import was told on its command line holds until a later one is told otherwise.
  const earlier = file.exported ? undefined : row?.imported;
  const given = {
    type: options.type ?? earlier?.type ?? (row || file.exported ? undefined : options.folderType),
    tickets: options.tickets ?? earlier?.tickets,
  };
  const content = completeContent(source, file, given);
  const revision = getRevision(content);
  const checkout = getCheckoutId(root);
  const origin = file.exported ? {} : { source, imported: { revision, checkout, ...given } };

  if (!isLive(row)) {
    if (options.isAutomatic && row?.history.includes(revision)) return { id, outcome: "unchanged" };
    const created = createRow(id, content);
    const fresh = { ...created, ...exported, created_at: file.exported?.created_at ?? created.created_at };
    saveRow(database, { ...(row ? reviseRow(row, content) : fresh), ...origin });
    return { id, outcome: "added" };
  }

  const current = getRevision(row.content);
  const lastSeen = exportedRevision ?? earlier?.revision;
  // An export is a copy of the row, so an old one undoes nothing.
  const isRowAhead = file.exported ? row.history.includes(revision) : revision === lastSeen;
  if (revision === current || isRowAhead) {
    if (!file.exported && revision !== lastSeen) saveRow(database, { ...row, ...origin });
    return { id, outcome: "unchanged" };
  }

  // A file that goes back takes its row along, but only in the checkout that was seen to be ahead. Another is just behind.
  if (row.history.includes(revision) && (options.isAutomatic || earlier?.checkout !== checkout)) {
    const warning = `${source} holds an earlier text of ${id}, which was left as it is. To take the file's text: \`guardlint docs edit ${id} --file <path>\`.`;
    return { id, outcome: "unchanged", warning, earlier: content };
  }

  const copy = current === lastSeen ? undefined : createConflictCopy(row);
  if (copy) saveRow(database, copy);
  saveRow(database, { ...reviseRow(row, content), ...origin });
  const warning = copy && `${source} and its row have both changed. The row's text is kept as ${copy.id}.`;
  return { id, outcome: "updated", warning };
}

function completeContent(source: string, { content }: MarkdownFile, options: ImportOptions): Content {
  const getOutline = lazy(() => parseOutline(content.body));
  const findTitle = () => {
    const { headings } = getOutline();
    const heading = headings.find(({ level }) => level === 1) ?? headings.find(({ start }) => start <= 1);
    return toLine(toPlainHeading(heading?.text ?? "")) ?? path.posix.parse(source).name;
  };
  const guessType = () =>
    source
      .split("/")
      .slice(0, -1)
      .map((folder) => TYPE_BY_FOLDER.find(([pattern]) => pattern.test(folder))?.[1])
      .findLast((type) => type !== undefined) ??
    (looksLikeAdr(source, getOutline(), content.status) ? "adr" : "research");

  return {
    ...content,
    type: options.type ?? content.type ?? guessType(),
    title: content.title ?? findTitle(),
    tickets: splitCommaList([...content.tickets, ...(options.tickets ?? [])]),
  };
}
