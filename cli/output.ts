import { eastAsianWidth } from "get-east-asian-width";

export const EXIT = { clean: 0, failed: 1, couldNotRun: 2, hookBlock: 2 } as const;

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Errors, warnings and progress: everything that is not the command's result. */
export function printError(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Prints rows in aligned columns. */
export function printTable(rows: readonly (readonly (string | number)[])[]): void {
  const texts = rows.map((row) => row.map(String));
  const widths: number[] = [];
  for (const row of texts) {
    row
      .slice(0, -1)
      .forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, getWidth(cell))));
  }
  const pad = (cell: string, column: number) => cell + " ".repeat((widths[column] ?? 0) - getWidth(cell));
  for (const row of texts) print([...row.slice(0, -1).map(pad), row.at(-1)].join("  ").trimEnd());
}

/** The end of a command's `--help`: `command.addHelpText("after", examples("guardlint check --staged"))`. */
export function examples(...lines: string[]): string {
  return `\n${lines.length > 1 ? "Examples" : "Example"}:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

/** Columns in a terminal: two for a Hangul syllable, and none for an accent or an emoji that is joined to another. */
function getWidth(text: string): number {
  const characters = Array.from(text.normalize().replace(/\u200D.|\p{Mn}/gu, ""));
  return characters.reduce((width, character) => width + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}
