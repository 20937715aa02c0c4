import { structuredPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyChunks } from "../../../src/agents/edits/apply-chunks.ts";
import { applyClaudeEdit } from "../../../src/agents/edits/claude-edit.ts";
import { findSequence } from "../../../src/agents/edits/find-sequence.ts";
import { applyGeminiReplace } from "../../../src/agents/edits/gemini-replace.ts";
import { parsePatch } from "../../../src/agents/edits/parse-patch.ts";

const RUNS = { seed: 7, numRuns: 300 };

const word = fc.constantFrom(
  "a",
  " ",
  "$&",
  "$1",
  "\\",
  "(",
  "]",
  ".*",
  "대기열",
  "😀",
  "@@",
  "***",
  "+",
  "-",
  "'",
);
const lineText = fc.array(word, { maxLength: 6 }).map((words) => words.join(""));
/** Numbered, so that every line is found in one place only. */
const uniqueLines = fc
  .array(lineText, { minLength: 1, maxLength: 25 })
  .map((lines) => lines.map((line, index) => `line${index}:${line};`));
const lineEnd = fc.constantFrom("\n", "\r\n");
const toText = (lines, end = "\n") => lines.map((line) => line + end).join("");

test("a patch made from a diff gives the diff's other side", () => {
  const changes = fc.array(
    fc.record({ at: fc.nat(), removed: fc.nat(2), added: fc.array(lineText, { maxLength: 2 }) }),
  );
  const property = fc.property(uniqueLines, changes, lineEnd, (before, edits, end) => {
    const after = edits.reduce(
      (lines, { at, removed, added }) => lines.toSpliced(at % before.length, removed, ...added),
      before,
    );
    const { hunks } = structuredPatch("a", "a", toText(before), toText(after), "", "", { context: 2 });
    const body = hunks.flatMap((hunk) => ["@@", ...hunk.lines]);
    fc.pre(body.length > 0);
    const patch = parsePatch(toText(["*** Begin Patch", "*** Update File: a", ...body, "*** End Patch"]));
    expect(patch.isWellFormed).toBe(true);
    expect(applyChunks(toText(before, end), patch.sections[0].chunks)).toBe(toText(after, end));
  });
  fc.assert(property, RUNS);
});

test("every header of a patch is found, whatever stands between them", () => {
  const property = fc.property(fc.array(fc.array(lineText), { minLength: 1 }), (bodies) => {
    const source = bodies.flatMap((body, index) => [`*** Update File: ${index}.ts`, ...body]).join("\n");
    expect(parsePatch(source).sections.map(({ path }) => path)).toEqual(
      bodies.map((_, index) => `${index}.ts`),
    );
  });
  fc.assert(property, RUNS);
});

test.each([
  ["Claude Code", applyClaudeEdit],
  ["Gemini CLI", applyGeminiReplace],
])("%s puts the new text in literally, and keeps the rest and the line ends", (_, apply) => {
  const property = fc.property(
    uniqueLines,
    fc.nat(),
    fc.nat(3),
    uniqueLines,
    lineEnd,
    (lines, at, more, added, end) => {
      const start = at % lines.length;
      const search = lines.slice(start, start + more + 1).join("\n");
      const replacement = added.join("\n");
      fc.pre(search !== replacement);
      expect(apply(toText(lines, end), { search, replacement, replacesAll: false })).toBe(
        toText(lines.toSpliced(start, more + 1, ...added), end),
      );
    },
  );
  fc.assert(property, RUNS);
});

test("Gemini CLI finds lines at any indentation, and gives the new text the file's", () => {
  const indent = fc.constantFrom(" ", "    ", "\t");
  const property = fc.property(uniqueLines, fc.nat(), indent, (lines, at, pad) => {
    const start = at % lines.length;
    const indented = lines.map((line) => pad + line);
    const edit = { search: `\t\t ${lines[start]} `, replacement: "if (a) {\n  b();\n}", replacesAll: false };
    expect(applyGeminiReplace(toText(indented), edit)).toBe(
      toText(indented.toSpliced(start, 1, `${pad}if (a) {`, `${pad}  b();`, `${pad}}`)),
    );
  });
  fc.assert(property, RUNS);
});

test("the sequence search agrees with the plain one", () => {
  const letters = (minLength, maxLength) =>
    fc.array(fc.constantFrom("a", "b"), { minLength, maxLength, size: "max" });
  const property = fc.property(letters(0, 30), letters(1, 6), fc.nat(10), (items, pattern, from) => {
    expect(findSequence(items, pattern, from)).toBe(items.join("").indexOf(pattern.join(""), from));
  });
  fc.assert(property, { ...RUNS, numRuns: 2000 });
});
