import fc from "fast-check";
import { expect, it } from "vitest";
import { compareFindings } from "../../../src/lint/new-findings.ts";

/** A version with a finding for each colour in it. */
function toVersion(lines, lineEnd = "\n") {
  const messages = lines.flatMap((text, index) =>
    [...text.matchAll(/#\w+/g)].map((match) => ({
      ruleId: "guardlint/no-hex-color",
      message: `${match[0]} is hard-coded.`,
      line: index + 1,
      column: match.index + 1,
      endLine: index + 1,
      endColumn: match.index + 1 + match[0].length,
    })),
  );
  return { text: lines.join(lineEnd), messages };
}

const findAdded = (before, after) => compareFindings(before, after).added.map(({ finding }) => finding);
const colour = fc.constantFrom("#fff", "#000", "#f00");
const colours = fc.array(fc.option(colour, { nil: "none" }), { maxLength: 30 });
const toLines = (values) => values.map((value, index) => `const c${index} = "${value}";`);
const check = (property) => fc.assert(property, { seed: 7, numRuns: 300 });

it("finds nothing new in lines that were moved, removed, indented or given other quotes and line ends", () => {
  const edits = colours
    .map(toLines)
    .chain((lines) => fc.tuple(fc.constant(lines), fc.shuffledSubarray(lines)));
  check(
    fc.property(edits, ([lines, kept]) => {
      const after = kept.map(
        (line) => `\t${line.replaceAll('"', "'").replace(/#\w+/, (hex) => hex.toUpperCase())}`,
      );
      expect(findAdded(toVersion(lines), toVersion(after, "\r\n"))).toEqual([]);
    }),
  );
});

it("points at the very line that was inserted, also among equal findings", () => {
  check(
    fc.property(colours.map(toLines), colour, fc.nat(), (lines, value, position) => {
      const at = position % (lines.length + 1);
      const after = lines.toSpliced(at, 0, `const inserted = "${value}";`);
      expect(findAdded(toVersion(lines), toVersion(after)).map(({ line }) => line)).toEqual([at + 1]);
    }),
  );
});

it("finds as many as each colour's count has grown by", () => {
  check(
    fc.property(colours, colours, (before, after) => {
      const count = (values, value) => values.filter((other) => other === value).length;
      const growth = ["#fff", "#000", "#f00"].map((value) =>
        Math.max(0, count(after, value) - count(before, value)),
      );
      expect(findAdded(toVersion(toLines(before)), toVersion(toLines(after)))).toHaveLength(
        growth.reduce((a, b) => a + b),
      );
    }),
  );
});

const single = (text, finding) => ({
  text,
  messages: [{ line: 1, column: 1, endLine: 9, endColumn: 1, ...finding }],
});

it("keeps a finding over a block old while the block's body is edited", () => {
  const finding = { ruleId: "guardlint/no-manual-deep-link", message: "Use the router." };
  expect(
    findAdded(single("listen(() => {\n  a();\n});", finding), single("listen(() => {\n  b();\n});", finding)),
  ).toEqual([]);
});

it("keeps a finding old when only the count in its message changes", () => {
  const tooLong = (count) => ({ ruleId: "max-lines", message: `File has too many lines (${count}).` });
  expect(findAdded(single("a", tooLong(301)), single("b", tooLong(302)))).toEqual([]);
});

it("tells two lost invariants apart by their text, though both show at one place", () => {
  const lost = (text) => ({ ruleId: "guardlint/protect-invariant-comments", message: `Removed: ${text}` });
  expect(findAdded(single("a", lost("limit is 1")), single("a", lost("limit is 2")))).toHaveLength(1);
});
