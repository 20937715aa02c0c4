const CODE_SPAN = /(?<![`\\])(`+)(?!`).{0,2000}?(?<!`)\1(?!`)/g;
const SPAN_OR_AT_SIGN = new RegExp(
  String.raw`${CODE_SPAN.source}|(?<![\p{L}\p{N}\\])(\\*)@|(?<!\\)(\\+)@`,
  "gu",
);

export function toOneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

export function removeCodeSpans(text: string): string {
  return text.replace(CODE_SPAN, "``");
}

/**
 * Keeps a line of someone's text inert in an instruction file. There, an HTML comment would hide text or pass for a
 * marker, and Claude Code and Gemini CLI would replace `@path` with that file.
 */
export function escapeInstructionLine(line: string): string {
  return line
    .replaceAll("<!--", "&lt;!--")
    .replaceAll("-->", "--&gt;")
    .replace(SPAN_OR_AT_SIGN, (match, ticks?: string, before?: string, afterWord?: string) =>
      // Gemini pairs backticks across the whole file, so it may not see a span where Markdown does.
      ticks ? match.replace(/(?<=\s)@/g, "\\@") : `${(before ?? afterWord ?? "").repeat(2)}\\@`,
    );
}
