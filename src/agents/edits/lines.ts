/** Each line with its line end. */
export function splitLines(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}

export function toLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

export function toCrlf(text: string): string {
  return text.replaceAll(/\r?\n/g, "\r\n");
}
