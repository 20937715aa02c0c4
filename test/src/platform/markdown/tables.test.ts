import { expect, it } from "vitest";
import { readTables } from "../../../../src/platform/markdown/tables.ts";

const HEAD = "| a | b |\n|---|---|\n";
const getTexts = (rows) => rows.map(({ line, cells }) => [line, ...cells.map(({ text }) => text)]);

it.each([
  ["a blank line", "\n"],
  ["a comment", "<!-- | x | y | -->\n"],
  ["an empty row", "| | |\n"],
])("reads on past %s", (_, gap) => {
  const [table] = readTables(`${HEAD}| 1 | 2 |\n${gap}| \`3\\|\` | **4** |\n`).tables;
  expect(getTexts(table.rows)).toEqual([
    [3, "1", "2"],
    [5, "3|", "4"],
  ]);
  expect(table.lastLine).toBe(5);
});

it("takes no prose for a row, and no row after prose", () => {
  const { tables, strayRows } = readTables(`${HEAD}Right below.\n\nMore prose.\n\n| 1 | 2 |\n`);
  expect(tables).toMatchObject([{ rows: [], lastLine: 2 }]);
  expect(getTexts(strayRows)).toEqual([[7, "1", "2"]]);
});
