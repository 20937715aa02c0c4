// Adds and removes one item of a comma-separated list in JSON or JavaScript, and leaves every other character alone.

export interface Span {
  start: number;
  end: number;
}

/** An array, an object or a call's arguments. `open` and `close` are the offsets of its brackets. */
export interface List {
  open: number;
  close: number;
  items: Span[];
}

export function splice(text: string, start: number, end: number, insert = ""): string {
  return text.slice(0, start) + insert + text.slice(end);
}

/** One level of the text's indentation. */
export function getIndentUnit(text: string): string {
  return /^(?:\t| {2,4})(?=[^\s*])/m.exec(text)?.[0] ?? "  ";
}

export function getLineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

function getIndentAt(text: string, offset: number): string {
  return /^[\t ]*/.exec(text.slice(getLineStart(text, offset), offset + 1))?.[0] ?? "";
}

function skipSpaceBackwards(text: string, offset: number): number {
  return text.slice(0, offset).trimEnd().length;
}

function findCommaAfter(text: string, offset: number): number | undefined {
  const trivia = /\s+|\/\/.*|\/\*[^]*?\*\//y;
  let next = (trivia.lastIndex = offset);
  while (trivia.test(text)) next = trivia.lastIndex;
  return text[next] === "," ? next : undefined;
}

/** Appends an item, laid out like those before it. `oneLine` is its form for a list that stands on one line. */
export function appendItem(text: string, list: List, item: string, oneLine = item): string {
  const indentBy = (indent: string, lines = item) => lines.replaceAll("\n", `\n${indent}`);
  const contentEnd = skipSpaceBackwards(text, list.close);
  const outer = getIndentAt(text, list.open);
  const last = list.items.at(-1);

  if (!last) {
    const indent = outer + getIndentUnit(text);
    const gap = text.slice(contentEnd, list.close);
    return splice(
      text,
      contentEnd,
      list.close,
      `\n${indent}${indentBy(indent)}${gap.includes("\n") ? gap : `\n${outer}`}`,
    );
  }

  const hasComma = findCommaAfter(text, last.end) !== undefined;
  if (!text.slice(last.end, list.close).includes("\n")) {
    return splice(text, last.end, last.end, `, ${indentBy(getIndentAt(text, last.start), oneLine)}`);
  }
  const indent = getIndentAt(text, last.start);
  const appended = splice(
    text,
    contentEnd,
    contentEnd,
    `\n${indent}${indentBy(indent)}${hasComma ? "," : ""}`,
  );
  return hasComma ? appended : splice(appended, last.end, last.end, ",");
}

/** Removes an item with its comma, undoing `appendItem`. Comments stay. */
export function removeItem(text: string, list: List, item: Span): string {
  const previous = list.items[list.items.indexOf(item) - 1];
  const comma = findCommaAfter(text, item.end);
  const end = comma === undefined ? item.end : comma + 1;
  const comment = text.slice(item.end, comma ?? item.end).trim() === "" ? "" : text.slice(item.end, comma);
  const before = skipSpaceBackwards(text, item.start);

  if (
    list.items.length === 1 &&
    before === list.open + 1 &&
    !comment &&
    text.slice(end, list.close).trim() === ""
  ) {
    return splice(text, before, list.close);
  }
  // The line break before the item goes with it, unless what follows would then run into a `//` comment.
  const keepsLine = text.slice(before, item.start).includes("\n") && !/^[\t ]*\r?\n/.test(text.slice(end));
  const removed = splice(text, keepsLine || comment ? item.start : before, end, comment);
  const commaBefore = comma === undefined && previous ? findCommaAfter(text, previous.end) : undefined;
  return commaBefore === undefined ? removed : splice(removed, commaBefore, commaBefore + 1);
}
