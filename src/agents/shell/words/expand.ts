import { UNKNOWN } from "../../actions.ts";
import type { Effects } from "../effects.ts";
import type { Scope } from "../scope.ts";
import type { Stream } from "../stream.ts";
import type { HereDoc, SyntaxNode, Word, WordPart } from "../../../platform/shell/syntax.ts";
import { expandBraces } from "./braces.ts";
import { expandGlob, getDeepMatches } from "./glob.ts";
import { expandParameter, lookUp } from "./parameters.ts";
import { findUnquoted, quote, quoteExceptGlobs, QUOTES, splitFields, unquote } from "./pattern.ts";

export interface Expander {
  scope: Scope;
  effects: Effects;
  /** Reads the commands within a node as a subshell would run them. */
  substitute: (node: SyntaxNode) => Stream;
  spendCharacters: (count: number) => void;
}

/** The arguments that a word becomes. */
export function expandWord(word: Word, expander: Expander): string[] {
  if (!word.parts && !word.text.startsWith("~")) return [word.value];
  const pattern = toPattern(word, expander);
  const hasBraces = word.parts?.some((part) => part.type === "BraceExpansion");
  return (hasBraces ? expandBraces(pattern) : [pattern]).flatMap((choice) => {
    expander.spendCharacters(choice.length);
    return splitFields(expandTilde(choice, expander.scope)).flatMap((field) =>
      expandGlob(field, expander.scope.cwd, expander.effects).concat(getDeepMatches(field)),
    );
  });
}

/** A word that is neither split nor globbed, such as the value of an assignment. */
export function expandText(word: Word, expander: Expander): string {
  return unquote(expandTilde(toPattern(word, expander), expander.scope));
}

export function expandHereDoc({ body, delimiter, operator }: HereDoc, expander: Expander): string {
  const toText = (source: string, isAtLineStart: boolean) => {
    const joined = delimiter?.quoted ? source : source.replace(/\\([\\$`])|\\\n/g, "$1");
    if (operator === "<<") return joined;
    return joined.replace(isAtLineStart ? /(^|\n)\t+/g : /(\n)\t+/g, "$1");
  };
  if (!body.parts) return toText(body.text, true);
  const texts = body.parts.map((part, index) =>
    part.type === "Literal" ? toText(part.text, index === 0) : getValues(part, expander).join(" "),
  );
  return texts.join("");
}

function toPattern(word: Word, expander: Expander): string {
  return word.parts?.map((part) => partToPattern(part, expander)).join("") ?? literalToPattern(word.text);
}

function partToPattern(part: WordPart, expander: Expander): string {
  const join = (parts: readonly WordPart[]) => parts.map((each) => partToPattern(each, expander)).join("");
  switch (part.type) {
    case "Literal":
    case "Glob":
    case "ExtendedGlob":
      return literalToPattern(part.text);
    case "SingleQuoted":
    case "AnsiCQuoted":
      return QUOTES + quote(part.value);
    case "DoubleQuoted":
    case "LocaleString": {
      const values = part.parts.map((child) =>
        child.type === "Literal" ? [child.value] : getValues(child, expander),
      );
      // "$@" gives one argument for each element, and so none for an empty list.
      if (values.length === 1 && values[0]?.length === 0) return "";
      return QUOTES + values.map((list) => list.map(quote).join(` ${QUOTES}`)).join("");
    }
    case "BraceExpansion":
      return part.parts ? `{${join(part.parts)}}` : part.text;
    default: {
      const value = getValues(part, expander).join(" ");
      // Words are split only as the default `IFS` splits them.
      const separators = expander.scope.get("IFS")?.[0];
      const isSplitOtherwise =
        separators !== undefined && !findUnquoted(value, `${separators} \t\n`).next().done;
      return isSplitOtherwise ? UNKNOWN : quoteExceptGlobs(value);
    }
  }
}

/** Unquoted source text is a pattern already, apart from its continued lines. */
function literalToPattern(source: string): string {
  return source.replace(/(\\\\)|\\\n/g, "$1");
}

function getValues(part: WordPart, expander: Expander): readonly string[] {
  const values = evaluate(part, expander);
  for (const value of values) expander.spendCharacters(value.length + 1);
  return values;
}

function evaluate(part: WordPart, expander: Expander): readonly string[] {
  if (part.type === "SimpleExpansion") return lookUp(part.text.slice(1), undefined, expander.scope);
  if (part.type === "ParameterExpansion") {
    return expandParameter(part, expander.scope, (word) => toPattern(word, expander));
  }
  const output = expander.substitute(part);
  return [part.type === "CommandExpansion" ? trimLineEnds(output()) : UNKNOWN];
}

function trimLineEnds(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}

function expandTilde(pattern: string, scope: Scope): string {
  if (!pattern.startsWith("~")) return pattern;
  const [prefix = ""] = pattern.split("/", 1);
  const name = { "~": "HOME", "~+": "PWD", "~-": "OLDPWD" }[prefix];
  const folder = (name && scope.get(name)?.[0]) ?? UNKNOWN;
  return quote(folder) + pattern.slice(prefix.length);
}
