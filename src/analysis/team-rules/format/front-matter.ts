// Front matter is YAML, except that code, globs and regular expressions need no quotes: `a: f({ b: $_ })` is no YAML.
import { lazy, loadPackage } from "../../../platform/lazy.ts";
import { RuleError } from "../rule.ts";

const getYaml = lazy(() => loadPackage("yaml") as typeof import("yaml"));

export interface Entry {
  key: string;
  line: number;
  /** What follows the colon, and the lines below that belong to it. */
  text: string;
}

const FENCE = /^---[ \t]*$/;
const QUOTED = /^(?:"(?:\\.|[^"\\])*"|'(?:''|[^'])*')/;
/** `[가-힣]` and `[^A-Z\d]` are regular expressions, and no lists of one. */
const CHARACTER_CLASS = /^\[\^?(?:[^\s,]-[^\s,]|\\u\w{4}-\\u\w{4}|\\[dsw])+\]$/u;
const NAMED = /^["']?(\$*\w+)["']?\s*:(?:\s+|$)([^]*)/;

/** Takes text with LF line ends. `bodyLine` is the number of lines before the body. */
export function splitFrontMatter(text: string): { entries: Entry[]; body: string; bodyLine: number } {
  const lines = text.split("\n");
  const start = lines.findIndex((line) => line.trim() !== "");
  if (!FENCE.test(lines[start] ?? ""))
    throw new RuleError(1, "It must start with front matter, between two lines of `---`.");
  const end = lines.findIndex((line, index) => index > start && FENCE.test(line));
  if (end === -1) throw new RuleError(start + 1, "Its front matter has no closing `---`.");

  const entries: Entry[] = [];
  for (let index = start + 1; index < end; index++) {
    const line = lines[index] ?? "";
    const [, key, rest = ""] = /^([^\s:#-][^\s:]*)\s*:(.*)/.exec(line) ?? [];
    const last = entries.at(-1);
    if (key !== undefined) entries.push({ key, line: index + 1, text: rest });
    else if (last && /^(?:[\s\-\]}]|$)/.test(line)) last.text += `\n${line}`;
    else if (!/^\s*(?:#|$)/.test(line)) throw new RuleError(index + 1, "Expected `key: value` here.");
  }
  return { entries, body: lines.slice(end + 1).join("\n"), bodyLine: end + 1 };
}

/** One value or a list of them. */
export function readList(text: string): string[] {
  if (/^\s*[|>][+-]?\d?[ \t]*\n/.test(text)) return [readYaml(text)];
  const value = dropComments(text).trim();
  if (/^-\s/.test(value) && /^[ \t]*(?:#.*)?\n/.test(text))
    return splitBlock(text, /^-(?=\s)/).flatMap((item) => readScalar(item.replace("-", " ")));
  if (CHARACTER_CLASS.test(value)) return [value];
  return splitBracketed(value, "[")?.flatMap(readScalar) ?? readScalar(value);
}

/** `{ NAME: value }`, or the same on lines of their own. `undefined` for anything else. */
export function readMap(text: string): Record<string, string[]> | undefined {
  const items = splitBracketed(dropComments(text).trim(), "{") ?? splitBlock(text, NAMED);
  const pairs = items.map((item) => /^\s*["']?\$*(\w+)["']?\s*:([^]*)/.exec(item));
  if (pairs.length === 0 || pairs.includes(null)) return undefined;
  return Object.fromEntries(pairs.map((pair) => [pair?.[1] ?? "", readList(pair?.[2] ?? "")]));
}

function readScalar(text: string): string[] {
  if (/^\s*[|>][+-]?\d?[ \t]*\n/.test(text)) return [readYaml(text)];
  const value = dropComments(text).trim();
  if (value === "") return [];
  if (QUOTED.exec(value)?.[0] !== value) return [value.replace(/\s*\n\s*/g, " ")];
  // In a regular expression, `"\bword\d"` means neither a backspace nor a mistake.
  const isMeantRaw = value.startsWith('"') && /\\[^\\"nt/u]/.test(value.replaceAll("\\\\", ""));
  return [isMeantRaw ? value.slice(1, -1) : readYaml(value)];
}

function readYaml(text: string): string {
  const document = getYaml().parseDocument(`value: ${text.trimStart()}`, { schema: "failsafe" });
  const value = document.get("value");
  return typeof value === "string" && document.errors.length === 0 ? value.replace(/\n+$/, "") : text.trim();
}

/** A comment needs a space after its `#`, since `#fff` is a fair thing to look for. */
function dropComments(text: string): string {
  return text.replace(
    /(?<=^|[\s[{,])(?:"(?:\\.|[^"\\\n])*"|'(?:''|[^'\n])*')|(?<=\s)#(?: .*)?$/gm,
    (match) => (match.startsWith("#") ? "" : match),
  );
}

/** The items that start on a line of their own, at the first one's indentation. */
function splitBlock(text: string, opener: RegExp): string[] {
  const lines = text
    .split("\n")
    .filter((line, index) => line.trim() !== "" && (index > 0 || !/^\s*#/.test(line)));
  const indent = lines.find((line) => !/^\s*#/.test(line))?.search(/\S/);
  const items: string[] = [];
  for (const line of lines) {
    if (line.search(/\S/) === indent && opener.test(line.trim())) items.push(line);
    else if (!/^\s*# /.test(line)) items.push(`${items.pop() ?? ""}\n${line}`);
  }
  return items;
}

/** The items of a value that is one pair of brackets. A comma inside further brackets or quotes parts nothing. */
function splitBracketed(value: string, opener: "[" | "{"): string[] | undefined {
  if (!value.startsWith(opener)) return undefined;
  const items: string[] = [];
  let [depth, start] = [0, 1];
  for (let index = 0; index < value.length; index++) {
    const character = value.charAt(index);
    const quoted = /[\s[{(,]/.test(value.charAt(index - 1))
      ? QUOTED.exec(value.slice(index))?.[0]
      : undefined;
    if (quoted) index += quoted.length - 1;
    else if (character === "\\") index++;
    else if ("[{(".includes(character)) depth++;
    else if ("]})".includes(character)) depth--;
    if (depth === 0 || (depth === 1 && character === ",")) {
      items.push(value.slice(start, index));
      start = index + 1;
    }
    if (depth === 0)
      return index === value.length - 1 ? items.filter((item) => item.trim() !== "") : undefined;
  }
  return undefined;
}
