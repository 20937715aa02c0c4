import { setState, type Database } from "./database.ts";
import { indexRow, removeFromIndex } from "./indexing.ts";
import { isLive, type Row } from "./row.ts";

export function getRow(database: Database, id: string): Row | undefined {
  return selectRows(database, "id = ?", id)[0];
}

/** Removed rows too. */
export function getAllRows(database: Database): Row[] {
  return selectRows(database, "true");
}

/** The rows that meet an SQL condition on the `rows` table. */
export function selectRows(database: Database, condition: string, ...parameters: unknown[]): Row[] {
  return database
    .all<{ data: string }>(`SELECT data FROM rows WHERE ${condition} ORDER BY id`, ...parameters)
    .map(({ data }) => JSON.parse(data) as Row);
}

/** Stores a row as one that the remote does not have yet, and indexes it. Call it within `database.write`. */
export function saveRow(database: Database, row: Row): void {
  database.run("INSERT OR REPLACE INTO rows VALUES (?, 0, ?)", row.id, JSON.stringify(row));
  removeFromIndex(database, row.id);
  if (isLive(row)) indexRow(database, row);
  if (row.source === undefined) return;
  // It has to be compared with its file again.
  setState(database, `file:${row.source}`, undefined);
  setState(database, "scan", undefined);
}
