/** `marked` without its ⟦marks⟧. */
export function unmark(marked) {
  return marked.replace(/[⟦⟧]/g, "");
}

/** `code` with each message's range in ⟦marks⟧. A message without a range, such as a parse error, is thrown. */
export function mark(code, messages) {
  const lineStarts = [0, ...Array.from(code.matchAll(/\n/g), (match) => match.index + 1)];
  return messages.reduceRight((text, { line, column, endLine, endColumn, message }) => {
    if (endLine === undefined) throw new Error(message);
    const [start, end] = [lineStarts[line - 1] + column - 1, lineStarts[endLine - 1] + endColumn - 1];
    return `${text.slice(0, start)}⟦${text.slice(start, end)}⟧${text.slice(end)}`;
  }, code);
}
