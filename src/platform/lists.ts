/** The distinct items of values such as `a, b`, in order. */
export function splitCommaList(values: readonly string[]): string[] {
  const items = values.flatMap((value) => value.split(",")).map((item) => item.trim().normalize("NFC"));
  return [...new Set(items)].filter((item) => item !== "");
}

/** For comparing what people typed, whatever its case or Unicode form. */
export function foldText(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

export function includesAll(items: readonly string[], wanted: readonly string[] = []): boolean {
  const present = new Set(items.map(foldText));
  return wanted.every((item) => present.has(foldText(item)));
}

/** The first items, for a message: `a, b and 3 more`. */
export function listSome(items: readonly string[], limit = 4): string {
  const shown = items.slice(0, limit).join(", ");
  return items.length > limit ? `${shown} and ${items.length - limit} more` : shown;
}

export function sum(values: readonly (number | null)[]): number {
  return values.reduce<number>((total, value) => total + (value ?? 0), 0);
}
