/** Code without the «marks» around what a rule should underline. */
export const unmark = (marked) => marked.replace(/[«»]/g, "");

/** Code with each message's range between «marks», so that a test shows every finding in place. */
export function mark(code, messages) {
  const lineStarts = [
    0,
    ...Array.from(code.matchAll(/\r\n|[\r\n]/g), (match) => match.index + match[0].length),
  ];
  const marks = messages.flatMap(({ line, column, endLine, endColumn, fatal, message }) => {
    if (fatal) throw new Error(message);
    return [
      { at: lineStarts[line - 1] + column - 1, text: "«" },
      { at: lineStarts[endLine - 1] + endColumn - 1, text: "»" },
    ];
  });
  return marks
    .sort((a, b) => a.at - b.at)
    .reduceRight((text, { at, text: sign }) => text.slice(0, at) + sign + text.slice(at), code);
}

/** The lines of a template, as cases. `⏎` is a line break inside one. */
export const lines = (template) =>
  template
    .split("\n")
    .map((line) => line.trim().replaceAll("⏎", "\n"))
    .filter(Boolean);
