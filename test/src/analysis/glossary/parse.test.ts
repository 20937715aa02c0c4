import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseGlossary } from "../../../../src/analysis/glossary/parse.ts";

const read = (markdown) => parseGlossary(markdown, "terms.md").flatMap(({ entries }) => entries);
const HEAD = "| Banned | Use instead | Reason |\n|---|---|---|\n";
const CLEAN = `${HEAD}| 대기열 | 얼리 액세스 | 기다림 |\n`;

describe("the same entry", () => {
  it.each(
    Object.entries({
      clean: CLEAN,
      CRLF: CLEAN.replaceAll("\n", "\r\n"),
      NFD: "| 금지어 | 대체어 | 이유 |\n|-|-|-|\n| 대기열 | 얼리 액세스 | 기다림 |".normalize("NFD"),
      "columns in another order and case":
        "REASON | # | use Instead | **banned**\n:-|-:|-|-\n기다림|1|얼리 액세스|대기열",
      "headings in two languages": CLEAN.replace("Banned", "금지어 (Banned)").replace(
        "Use instead",
        "Use instead / 대체어",
      ),
      "front matter and prose": `---\npaths: src/**\n---\n# Terms\nA title right above\n${CLEAN}Prose right below.\n`,
      "a title row": `| Terms | | |\n|-|-|-|\n${CLEAN.replace("|---|---|---|\n", "")}`,
      "empty rows": `${HEAD}| | | |\n| - | - | - |\n\n| 대기열 | 얼리 액세스 | 기다림 |\n`,
      "other tables": `| Term | Meaning |\n|-|-|\n| Banned | Locked out |\n\n${CLEAN}\n| 용어 | 설명 |\n|-|-|\n| 표 | 뜻 |`,
      "prose that names the columns": `\`Banned | Use instead | Reason\`\n\n${CLEAN}`,
      "examples and comments": `\`\`\`\n${HEAD}| a | b | c |\n\`\`\`\n<!--\n${HEAD}| a | b | c |\n-->\n${CLEAN}`,
      "Markdown marks": `${HEAD}| ~~대기열~~ | [**얼리 액세스**](a.md) | _기다림_ |`,
      "a quotation": CLEAN.replace(/^\|/gm, "> |"),
    }),
  )("is read with %s", (_, markdown) => {
    expect(read(markdown)).toEqual([{ term: "대기열", use: ["얼리 액세스"], reason: "기다림" }]);
  });
});

it("reads back whatever was written, in any layout", () => {
  const term = fc.constantFrom("대기열", "얼리 액세스", "wait list", "e-mail", "24/7", "café");
  const entry = fc.record({ term, use: fc.uniqueArray(term, { maxLength: 3 }), reason: term });
  const layout = fc.record({
    headings: fc.constantFrom(
      ["Banned", "Use instead", "Reason", "Owner"],
      ["금지어", "대체어", "이유", "담당"],
      ["**AVOID**", "preferred", "Why?", ""],
    ),
    order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
    mark: fc.constantFrom("", "`", "**", '"'),
    separator: fc.constantFrom(", ", "; ", " / ", "<br>"),
    above: fc.constantFrom("", "# Terms\n", "A title\n", "---\npaths: src\n---\n\n"),
    gap: fc.constantFrom("", "\n", "| | | | |\n", "<!-- later -->\n"),
    space: fc.constantFrom(" ", "\u00a0"),
    lineEnd: fc.constantFrom("\n", "\r\n", " \n"),
    form: fc.constantFrom("NFC", "NFD"),
  });
  const property = fc.property(fc.array(entry, { maxLength: 5 }), layout, (entries, style) => {
    const toCell = (terms) => terms.map((text) => style.mark + text + style.mark).join(style.separator);
    const toRow = (cells) =>
      `| ${style.order.map((at) => cells[at]).join(" | ")} |\n`.replaceAll(" ", style.space);
    const rows = entries.map(({ term, use, reason }) => toRow([toCell([term]), toCell(use), reason, "Kim"]));
    const markdown = style.above + toRow(style.headings) + toRow(Array(4).fill("---")) + rows.join(style.gap);
    expect(read(markdown.replaceAll("\n", style.lineEnd).normalize(style.form))).toEqual(entries);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

it("reads several tables, also where they touch", () => {
  const second = "| 대체어 | 금지어 |\n|---|---|\n| b | a |\n";
  expect(read(`${CLEAN}\n## More\n\n${second}${HEAD}| avoid | prefer |\n`).map(({ term }) => term)).toEqual([
    "대기열",
    "a",
    "avoid",
  ]);
});

it.each([
  ["waitlist, wait list; queue", ["waitlist", "wait list", "queue"]],
  ["대기열 / 줄<br>대기줄、웨이팅", ["대기열", "줄", "대기줄", "웨이팅"]],
  ["waitlist/queue, 대기열·대기줄", ["waitlist", "queue", "대기열", "대기줄"]],
  ["and/or, 24/7, 입·출금, 1,000 points", ["and/or", "24/7", "입·출금", "1,000 points"]],
  ["`waitlist` or `a, b` (not `line`), queue (noun, verb)", ["waitlist", "a, b", "queue"]],
  ["\"Sorry, no\" “oops” 'whoops', user's list", ["Sorry, no", "oops", "whoops", "user's list"]],
  ["Oops, try again!", ["Oops, try again!"]],
  ["e.g., i.e., C++, a\\|b", ["e.g.", "i.e.", "C++", "a|b"]],
  ["❌ waitlist, queue, or line", ["waitlist", "queue", "line"]],
  ["~하십시오", ["하십시오"]],
  ["none, N/A", ["none", "N/A"]],
])("reads the cell %s", (cell, terms) => {
  expect(read(`${HEAD}| ${cell} | | |`).map(({ term }) => term)).toEqual(terms);
});

it.each(["", "—", "n/a", "(remove it)"])("takes %j for no preferred term", (cell) => {
  expect(read(`${HEAD}| simply | ${cell} | |`)[0].use).toEqual([]);
});

it.each([
  ["| Banned | Use instead |\n| a | b |", "terms.md:1 cannot be read"],
  [`${CLEAN}\n## More\n\n| 금지어 | 대체어 | 이유 |\n|---|---|\n| a | b | c |`, "terms.md:7 cannot be read"],
  [`${CLEAN}\nSome prose.\n\n| waitlist | early access | |\n`, "terms.md:7 is in no table"],
  [`${HEAD}<<<<<<< HEAD\n| a | | |\n=======\n| b | | |\n>>>>>>> other\n`, "merge conflict"],
])("refuses to lose rows: %#", (markdown, message) => {
  expect(() => read(markdown)).toThrow(message);
});

describe("a second table", () => {
  function read(headings) {
    const skipped = [];
    const markdown = `| Banned |\n|-|\n| one |\n\n| ${headings} |\n|-|-|\n| two | 2 |\n`;
    const tables = parseGlossary(markdown, "terms.md", (problem) => skipped.push(problem));
    return {
      terms: tables.flatMap(({ entries }) => entries.map(({ term, use }) => [term, ...use])),
      skipped,
    };
  }

  it.each([
    "금지어 목록 | 대체어",
    "금지어 리스트 | 대체어 목록".normalize("NFD"),
    "금지된 표현 | 권장 표현",
    "List of banned words | Preferred wording",
    "Words to avoid | Term to use instead",
    "Instead of | Use",
    "Don't say | Say",
    "쓰지 말 것 | 대신",
  ])("headed %s is read", (headings) => {
    expect(read(headings)).toEqual({ terms: [["one"], ["two", "2"]], skipped: [] });
  });

  it.each(["예전 말 | 대체어", "Term | Prefer", "Banned in the UI | Why", "쓰면 안 되는 말 | 이유"])(
    "headed %s is named, while the first table holds",
    (headings) => {
      expect(read(headings)).toEqual({
        terms: [["one"]],
        skipped: [expect.stringContaining("terms.md:5 bans nothing")],
      });
    },
  );

  it.each(["Term | Meaning", "Preferred term | Meaning", "금지 이유 | 담당", "Old API | Replacement"])(
    "headed %s is another kind",
    (headings) => {
      expect(read(headings)).toEqual({ terms: [["one"]], skipped: [] });
    },
  );
});
