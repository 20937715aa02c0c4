import { parseOutline } from "../../platform/markdown/outline.ts";

const TOPICS = {
  "Past failures": /(?:past|previous|prior|earlier) (?:failure|mistake)|(?:과거|이전|지난) ?(?:의 )?실패/i,
  "Library docs": /librar(?:y|ies)|라이브러리/i,
  "Anti-patterns": /anti[- ]?pattern|안티 ?패턴/i,
};

const CLASS = /(?<![\p{L}\p{N}])(P0|P1|DELETE)(?![\p{L}\p{N}])/u;
const LEADING_CLASS = /^[\s>*_`[(\d.+-]*(P0|P1|DELETE)\b[\s*_`\]):\p{Pd}]*(.+)/u;
const TRAILING_CLASS = /^(.+)[:→(\p{Pd}] ?[*_`]{0,2}(P0|P1|DELETE)[*_`)]{0,3}$/u;
/** What may stand between a title and the reason for its class. */
const REASON_START = / \p{Pd}+ | \(|: /gu;

export type TestClass = "P0" | "P1" | "DELETE";

export const NOTE_TOPICS = Object.keys(TOPICS);

/** The topics that a PRE-FLIGHT note says nothing about. Each is a heading, or a label with a colon. */
export function findMissingTopics(note: string): string[] {
  const { lines, headings } = parseOutline(note.normalize("NFC").replace(/<!--[^]*?(?:-->|$)/g, ""));
  const hasWords = (text: string) => /\p{L}/u.test(text);
  const sections = headings.map(({ text, end, level }, index) => {
    const next = headings.slice(index + 1).find((heading) => heading.level <= level);
    return {
      label: text,
      body: lines
        .slice(end, next?.start)
        .filter((line) => !line.startsWith("#"))
        .join(""),
    };
  });
  const labelled = lines.map((line, index) => {
    const [label = "", ...rest] = line.split(":");
    const below = /^\s+[-*]/.test(lines[index + 1] ?? "") ? lines[index + 1] : "";
    return { label: rest.length > 0 ? label : "", body: [...rest, below].join("") };
  });
  return Object.entries(TOPICS)
    .filter(
      ([, topic]) =>
        ![...sections, ...labelled].some(({ label, body }) => topic.test(label) && hasWords(body)),
    )
    .map(([name]) => name);
}

/** Looks up a test's class by its title, from lines such as `- P0: <title>` or table rows. A later line wins. */
export function readClasses(note: string): (title: string) => TestClass | undefined {
  const exact = new Map<string, TestClass>();
  const partial = new Map<string, TestClass>();
  for (const line of note.split(/\r\n?|\n/)) {
    const entry = CLASS.test(line) ? readEntry(line.trim()) : undefined;
    if (!entry) continue;
    for (const text of entry.texts) {
      exact.set(fold(text), entry.testClass);
      // The title may follow its file or its `describe`, and a reason may follow it.
      const heads = [...text.matchAll(REASON_START)].map(({ index }) => text.slice(0, index));
      for (const head of [text, ...heads]) {
        for (const title of [head, head.split(/ [>›] /).at(-1) ?? ""])
          partial.set(fold(title), entry.testClass);
      }
    }
  }
  return (title) => exact.get(fold(title)) ?? partial.get(fold(title));
}

function readEntry(line: string): { testClass: TestClass; texts: string[] } | undefined {
  if (line.startsWith("|")) {
    const cells = line.split(/(?<!\\)\|/).map((cell) => cell.replaceAll("\\|", "|").trim());
    const testClass = cells.map((cell) => cell.replace(/[*_`]/g, "")).find(isTestClass);
    return testClass && { testClass, texts: cells };
  }
  const [, leading, after = ""] = LEADING_CLASS.exec(line) ?? [];
  if (isTestClass(leading)) return { testClass: leading, texts: [after] };
  const [, before = "", trailing] = TRAILING_CLASS.exec(line.replace(/^(?:[-*+]|\d+\.)\s+/, "")) ?? [];
  return isTestClass(trailing) ? { testClass: trailing, texts: [before] } : undefined;
}

function isTestClass(text: string | undefined): text is TestClass {
  return text === "P0" || text === "P1" || text === "DELETE";
}

/** Without the marks that quoting or a formatter adds. */
function fold(title: string): string {
  return title
    .normalize("NFC")
    .replace(/[`"'“”‘’*_\\]/g, "")
    .replace(/\s+/g, " ")
    .replace(/^[\s([:\p{Pd}]+/u, "")
    .trim();
}
