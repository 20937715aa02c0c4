import type { Database } from "./database.ts";
import { indexRow, removeFromIndex } from "./indexing.ts";
import { isLive, type Row } from "./row.ts";

export function getRow(database: Database, id: string): Row | undefined {
  return database.all<{ data: string }>("SELECT data FROM rows WHERE id = ?", id).map(parseRow)[0];
}

/** Removed rows too. */
export function getAllRows(database: Database): Row[] {
  return database.all<{ data: string }>("SELECT data FROM rows ORDER BY id").map(parseRow);
}

/** Stores a row as one that the remote does not have yet, and indexes it. Call it within `database.write`. */
export function saveRow(database: Database, row: Row): void {
  database.run("INSERT OR REPLACE INTO rows VALUES (?, 0, ?)", row.id, JSON.stringify(row));
  removeFromIndex(database, row.id);
  if (isLive(row)) indexRow(database, row);
}

function parseRow({ data }: { data: string }): Row {
  return JSON.parse(data) as Row;
}
