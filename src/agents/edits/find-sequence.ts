/**
 * Where `pattern` first stands in `items`, from `from` on; -1 if nowhere. Knuth-Morris-Pratt, because files of
 * equal lines, such as data tables, would make the plain search quadratic.
 */
export function findSequence(items: readonly string[], pattern: readonly string[], from: number): number {
  const borders = [0];
  const advance = (matched: number, item: string | undefined) => {
    while (matched > 0 && pattern[matched] !== item) matched = borders[matched - 1] ?? 0;
    return pattern[matched] === item ? matched + 1 : 0;
  };
  for (let at = 1; at < pattern.length; at++) borders.push(advance(borders[at - 1] ?? 0, pattern[at]));
  for (let at = from, matched = 0; at < items.length; at++) {
    matched = advance(matched, items[at]);
    if (matched === pattern.length) return at + 1 - matched;
  }
  return -1;
}
