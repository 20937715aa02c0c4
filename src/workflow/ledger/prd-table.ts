import {
  findColumns,
  readTables,
  type Table,
  type TableCell,
  type TableRow,
} from "../../platform/markdown/tables.ts";
import { hasOpenCodeSpan } from "./prd-cells.ts";

const SPELLINGS = {
  id: ["ID", "Task ID", "아이디", "작업 ID", "태스크 ID"],
  title: ["Title", "제목", "Task", "Name", "작업", "태스크"],
  scope: ["Scope", "범위", "Scopes", "Scope paths", "작업 범위"],
  verify: ["Verify", "검증", "Verification", "Verification actions", "검증 명령", "검증 방법"],
  dependsOn: [
    "Depends on",
    "선행",
    "Depends",
    "Dependencies",
    "Dependency",
    "Deps",
    "선행 작업",
    "의존",
    "의존성",
  ],
} as const;
const REQUIRED = ["id", "scope", "verify"] as const;

type Column = keyof typeof SPELLINGS;

export interface TaskRow extends Partial<Record<Column, TableCell>> {
  line: number;
}

export interface Problem {
  line: number;
  message: string;
}

/** The rows of every task table in a PRD, and what in its layout would make a task or a value go missing. */
export function findTaskRows(markdown: string): { rows: TaskRow[]; problems: Problem[] } {
  const lines = markdown.split(/\r\n?|\n/);
  const { tables, strayRows } = readTables(markdown);
  const rows: TaskRow[] = [];
  const problems = strayRows
    .filter((row) => getMissing(row).length === 0)
    .map(({ line }) => ({
      line,
      message: "this header needs a line such as |---|---| below it, with as many cells.",
    }));

  for (const table of tables) {
    const { header, body, columns, missing } = readHeader(table);
    if (missing.length > 0) {
      // Other tables have ids and scopes too. One with a title and dependencies as well was meant to hold tasks.
      if (missing.length === 1 && columns.title !== undefined && columns.dependsOn !== undefined) {
        const [english, korean] = SPELLINGS[missing[0] ?? "id"];
        problems.push({ line: header.line, message: `the task table has no ${english} (${korean}) column.` });
      }
      continue;
    }
    for (const row of body) {
      if (isCaption(row)) continue;
      const cells = Object.entries(columns).map(([name, index]) => [name, row.cells[index]] as const);
      const taskRow: TaskRow = { line: row.line, ...Object.fromEntries(cells) };
      const isSplit = countCells(lines[row.line - 1] ?? "") > header.cells.length;
      if (isSplit || hasOpenCodeSpan(taskRow.scope) || hasOpenCodeSpan(taskRow.verify)) {
        const cause = isSplit ? "has more cells than the header" : "has a code span that is not closed";
        problems.push({ line: row.line, message: `this row ${cause}. Write a pipe inside a cell as \\|.` });
      } else rows.push(taskRow);
    }
  }
  return { rows, problems };
}

/** A table's first row may be its title, with the headings below. */
function readHeader(table: Table) {
  const rows = [table.header, ...table.rows];
  const header = rows.slice(0, 3).find((row) => getMissing(row).length === 0) ?? table.header;
  const body = rows.slice(rows.indexOf(header) + 1);
  return { header, body, columns: findColumns<Column>(header, SPELLINGS), missing: getMissing(header) };
}

function getMissing(header: TableRow): Column[] {
  const columns = findColumns<Column>(header, SPELLINGS);
  return REQUIRED.filter((name) => columns[name] === undefined);
}

/** A bold heading across the table, such as `**Phase 2**`. */
function isCaption(row: TableRow): boolean {
  const filled = row.cells.filter((cell) => cell.text !== "");
  return filled.length === 1 && /^\*\*.*\s.*\*\*$/.test(filled[0]?.source ?? "");
}

/** Up to the last cell that holds anything. */
function countCells(source: string): number {
  const cells = source.replace(/^[\s>]*\|/, "").split(/(?<!\\)\|/);
  return cells.findLastIndex((cell) => !/^\s*(?:<!--.*-->\s*)?$/.test(cell)) + 1;
}
