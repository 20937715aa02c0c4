/** From `start` up to, not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** Text that was derived from other text, and remembers where each part came from. */
export interface Rewritten {
  text: string;
  /** Where a span of `text` was in the original, in order. What was deleted inside it leaves a gap. */
  getSources(span: Span): Span[];
}

/** Like `original.replace(pattern, replace)`, for a global pattern. */
export function rewrite(
  original: string,
  pattern: RegExp,
  replace: (found: string, index: number) => string,
): Rewritten {
  if (original.search(pattern) < 0) return { text: original, getSources: getSameSpan };
  const changes: (Span & { source: Span })[] = [];
  let growth = 0;
  const text = original.replace(pattern, (found: string, index: number) => {
    const replacement = replace(found, index);
    const start = index + growth;
    changes.push({
      start,
      end: start + replacement.length,
      source: { start: index, end: index + found.length },
    });
    growth += replacement.length - found.length;
    return replacement;
  });

  function getSource(index: number): Span {
    const change = findLastStartingBy(changes, index);
    if (change && index < change.end) return change.source;
    const start = change ? change.source.end + index - change.end : index;
    return { start, end: start + 1 };
  }

  return {
    text,
    getSources(span) {
      const sources: Span[] = [];
      for (let index = span.start; index < span.end; index++) {
        const { start, end } = getSource(index);
        const last = sources.at(-1);
        if (last && start <= last.end) last.end = end;
        else sources.push({ start, end });
      }
      return sources;
    },
  };
}

function getSameSpan({ start, end }: Span): Span[] {
  return start < end ? [{ start, end }] : [];
}

/** How many of the items, which are sorted by `start`, start at or before `index`. */
export function countStartingBy(items: readonly { start: number }[], index: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((items[middle]?.start ?? Infinity) <= index) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function findLastStartingBy<T extends { start: number }>(
  items: readonly T[],
  index: number,
): T | undefined {
  return items[countStartingBy(items, index) - 1];
}
