/** A value as one word for the shell that `runCommand` uses: sh, or cmd.exe on Windows. */
export function quoteArgument(value: string): string {
  if (/^[\p{L}\p{N}_./:@+-]+$/u.test(value)) return value;
  if (process.platform !== "win32") return `'${value.replaceAll("'", `'\\''`)}'`;
  // cmd.exe expands %NAME% inside quotes too, so each percent sign is escaped outside them.
  return `"${value.replaceAll('"', '""').replaceAll("%", '"^%"')}"`;
}
