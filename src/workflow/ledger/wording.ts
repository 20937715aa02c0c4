/** `a, b and 3 more`, so that a message stays readable however many files there are. */
export function listSome(items: readonly string[], limit: number): string {
  const shown = items.slice(0, limit).join(", ");
  return items.length > limit ? `${shown} and ${items.length - limit} more` : shown;
}
