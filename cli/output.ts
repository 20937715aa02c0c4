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
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, getWidth(cell))));
  }
  for (const row of texts) {
    const padded = row.map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - getWidth(cell)));
    print(padded.join("  ").trimEnd());
  }
}

/** The end of a command's `--help`: `command.addHelpText("after", examples("guardlint check --staged"))`. */
export function examples(...lines: string[]): string {
  return `\n${lines.length > 1 ? "Examples" : "Example"}:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

/** Korean, Chinese and Japanese letters take two columns in a terminal. */
function getWidth(text: string): number {
  return text.normalize("NFC").replace(/[\u3040-\u9fff\uac00-\ud7a3]/g, "  ").length;
}
