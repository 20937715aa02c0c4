import { expect, it, vi } from "vitest";
import { printTable } from "../../cli/output.ts";

it("aligns a table by the columns that text takes in a terminal", () => {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  const cells = ["abcd", "한글".normalize("NFD"), "ＡＢ", "✅👩‍💻", "café".normalize("NFD")];
  printTable([...cells.map((cell) => [cell, 1]), ["a", 2]]);
  const lines = write.mock.calls.map(([text]) => text);
  write.mockRestore();
  expect(lines).toEqual([...cells.map((cell) => `${cell}  1\n`), "a     2\n"]);
});
