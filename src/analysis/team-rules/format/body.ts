import { parseBlocks } from "../../../platform/markdown/outline.ts";
import { RuleError, type Example } from "../rule.ts";

const PLACES = ["file", "cwd", "branch"] as const;

interface Body {
  /** The first paragraph, on one line. */
  message: { text: string; line: number } | undefined;
  examples: Example[];
}

/** `offset` is the number of lines above it. */
export function readBody(markdown: string, offset: number): Body {
  const body: Body = { message: undefined, examples: [] };
  const tokens = parseBlocks(markdown);
  for (const [index, { type, map, info, content }] of tokens.entries()) {
    const line = offset + (map?.[0] ?? 0) + 1;
    const text = tokens[index + 1]?.content ?? "";
    if (type === "paragraph_open" && !/^<!--[^]*-->$/.test(text))
      body.message ??= { text: text.replace(/[\s\p{Cc}]+/gu, " "), line };
    if (type === "fence") body.examples.push(...readExample(info, content, line));
  }
  return body;
}

/** A fence without a mark is prose. */
function readExample(info: string, text: string, line: number): Example[] {
  const words = info.match(/[^\s=]+=(?:"[^"]*"|'[^']*'|\S*)|\S+/g) ?? [];
  const at = words.findIndex((word) => /^(?:in)?correct$/i.test(word));
  if (at === -1) return [];
  const example: Example = { isCorrect: !/^in/i.test(words[at] ?? ""), text, line };
  for (const [index, word] of words.entries()) {
    const [, name = "", value = ""] = /^([^=]*)=["']?(.*?)["']?$/.exec(word) ?? [];
    const place = PLACES.find((each) => each === name.toLowerCase());
    if (place) example[place] = value.replaceAll("\\", "/").replace(/^\.?\/(?=.)/, "");
    else if (index === 0 && at > 0) example.language = word.toLowerCase();
    else if (index !== at)
      throw new RuleError(
        line,
        `An example's mark may be followed by file=, cwd= or branch=, and not by \`${word}\`.`,
      );
  }
  return [example];
}
