import path from "node:path";
import { listFolder, readSource } from "../../platform/files/read.ts";
import { writeFile } from "../../platform/files/write.ts";
import type { Database } from "./database.ts";
import { formatMarkdownFile, parseMarkdownFile } from "./markdown-file.ts";
import { getRevision, isLive, type LiveRow } from "./row.ts";
import { getAllRows } from "./rows.ts";

export interface ExportReport {
  exported: number;
  /** Files that hold text which their row never had. */
  skipped: string[];
}

const MAX_SLUG_LENGTH = 50;

/** Writes each row as a Markdown file that `docs import` reads back into the same row. */
export function exportRows(database: Database, folder: string): ExportReport {
  // A row keeps its file when its title changes, so that no stale twin is left to be imported.
  const earlier = new Map(listFolder(folder).map((name) => [/-([0-9a-f]{12})\.md$/.exec(name)?.[1], name]));
  const report: ExportReport = { exported: 0, skipped: [] };
  for (const row of getAllRows(database).filter(isLive)) {
    const file = path.join(folder, earlier.get(row.id) ?? getFileName(row));
    const [current, next] = [readSource(file)?.replaceAll("\r\n", "\n"), formatMarkdownFile(row)];
    if (current !== undefined && current !== next && !isRevisionOf(row, current)) {
      report.skipped.push(file);
      continue;
    }
    if (current !== next) writeFile(file, next);
    report.exported++;
  }
  return report;
}

function isRevisionOf(row: LiveRow, text: string): boolean {
  const { type, title, ...rest } = parseMarkdownFile(text).content;
  return (
    type !== undefined && title !== undefined && row.history.includes(getRevision({ ...rest, type, title }))
  );
}

function getFileName({ id, content }: LiveRow): string {
  const slug =
    Array.from(content.title.toLowerCase())
      .slice(0, MAX_SLUG_LENGTH)
      .join("")
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${[content.type, ...slug, id].join("-")}.md`;
}
