import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findInvariants, isIntact, quoteInvariant } from "../../../../src/analysis/invariants/parse.ts";

const read = (code, file = "a.tsx") => findInvariants(code, file).map(quoteInvariant);

describe("findInvariants", () => {
  it.each([
    "// INVARIANT(A-1): one two",
    "//INVARIANT( A-1 ) :one\r\n//   two\r\n",
    "// INVARIANT(A-1): one\r// two\r\r// more",
    "/// INVARIANT(A-1):\n/// one two",
    "/* INVARIANT(A-1): one\n   two */",
    "/**\n * Pays.\n * INVARIANT(A-1): one\n * two\n *\n * More.\n **/",
    "/** Pays. INVARIANT(A-1): one two\n * @param a */",
    "/**\r\n * @remarks INVARIANT(A-1): one two\r\n\r\n more */",
    "// - INVARIANT(A-1): one two\n//\n// more",
    "// INVARIANT(A-1): one two\n\n// more",
    "// INVARIANT(A-1): one two\n// eslint-disable-next-line x",
    "// INVARIANT(A-1): one two\n// @ts-expect-error",
    "// INVARIANT(A-1): one two\n// TODO: tidy",
    "// -----\n// INVARIANT(A-1): one two\n// -----",
    "// INVARIANT(A-1): one two\n/** Pays. */",
    "// INVARIANT(A-1): one two\npay(); // more",
    "pay(); // INVARIANT(A-1): one two\n// more\nsave();",
    "pay(); // INVARIANT(A-1): one\n       // two",
    "<A>\n  Don't {/* INVARIANT(A-1): one two */}\n</A>",
    "<A>\n  {/* INVARIANT(A-1): one */}\n  {/* two */}\n</A>",
    "<A>src/* `</A>;\n// INVARIANT(A-1): one two",
    "const a = /['`]\\/*/; // INVARIANT(A-1): one two",
    "const f = <T,>(a: T) => `${a /* INVARIANT(A-1): one two */}`;",
    "#!/usr/bin/env node\n// INVARIANT(A-1): one two",
    "const a = <View>\n// INVARIANT(A-1): one two\nfunction (",
    "const a = `open\n// INVARIANT(A-1): one two\n",
  ])("reads %j", (code) => {
    expect(read(code)).toEqual(["INVARIANT(A-1): one two"]);
  });

  it.each([
    "'// INVARIANT(A-1): one'",
    "`\n// INVARIANT(A-1): one\n${a}\n// INVARIANT(A-1): one`",
    "<A b='// INVARIANT(A-1): one'>\n// INVARIANT(A-1): one\n</A>",
    "// invariant(A-1): one",
    "// INVARIANT(): one",
    "// INVARIANT(user, 'is required');",
    "// see INVARIANT(A-1): it explains this",
    "// Write `INVARIANT(A-1): why`",
    "// NOT_INVARIANT(A-1): one",
  ])("finds none in %j", (code) => {
    expect(read(code)).toEqual([]);
  });

  it("ends one invariant at the next, and gives exact ranges", () => {
    const code = "/* INVARIANT(A): one. INVARIANT(B): two\n * three */\n// INVARIANT(C): four  \n";
    expect(findInvariants(code, "a.ts").map(({ range }) => code.slice(...range))).toEqual([
      "INVARIANT(A): one.",
      "INVARIANT(B): two\n * three",
      "INVARIANT(C): four",
    ]);
  });

  it("tells a type assertion from JSX by the file's name", () => {
    expect(read("const a = <T>b; // INVARIANT(A): one", "a.ts")).toEqual(["INVARIANT(A): one"]);
  });

  it("never throws, and keeps its ranges inside the text", () => {
    const pieces = [
      "// ",
      "/*",
      "*/",
      "INVARIANT(A): ",
      "\n",
      "\r\n",
      "`",
      "'",
      "${",
      "}",
      "<a>",
      "/",
      "*",
      "말",
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30 }), (parts) => {
        const code = parts.join("");
        for (const { range } of findInvariants(code, "a.tsx")) {
          expect(code.slice(...range)).toMatch(/^INVARIANT\(A\):/);
          expect(range[1]).toBeLessThanOrEqual(code.length);
        }
      }),
      { seed: 2, numRuns: 500 },
    );
  });
});

describe("isIntact", () => {
  const survives = (before, after) =>
    isIntact(findInvariants(before, "a.ts")[0], findInvariants(after, "a.ts")[0]);

  it.each([
    ["// Charges the card.", true],
    ["// await charge(order);", true],
    ["// prettier-ignore", true],
    ["/** charges the card */", true],
    ["// in most cases", false],
    ["// (Except on retries.)", false],
    ["// 카드를 청구한다", true],
    ["// unless the user is an admin", false],
    ["// 단, 관리자는 예외다", false],
    ["//   for most orders", false],
  ])("with %j added below is %s", (line, expected) => {
    expect(survives("// INVARIANT(A): save first", `// INVARIANT(A): save first\n${line}`)).toBe(expected);
  });

  it("counts a space between Latin words, and none inside Korean ones", () => {
    expect(survives("// INVARIANT(A): is now here", "// INVARIANT(A): is nowhere")).toBe(false);
    expect(survives("// INVARIANT(A): 반드시 거친다", "// INVARIANT(A): 반드\n// 시 거친다")).toBe(true);
  });

  it("takes a package's name for no JSDoc tag", () => {
    expect(survives("// INVARIANT(A): import\n// @acme/db only", "// INVARIANT(A): import")).toBe(false);
  });

  it("holds through any wrapping in any comment style, and through no change of a word", () => {
    const word = fc.constantFrom(
      "never",
      "charge",
      "<=",
      "3",
      "결제",
      "전에",
      "TODO",
      "@user",
      "unless",
      "a.b()",
      "-",
    );
    const styles = [
      (lines) => lines.map((line) => `\t// ${line}`).join("\r\n"),
      (lines) => `/**\n${lines.map((line) => ` * ${line}\n`).join("")} */`,
      (lines) => `/* ${lines.join("\n   ")} */`,
      (lines) => lines.map((line) => `/* ${line} */`).join("\n"),
    ];
    const words = fc.array(fc.tuple(word, fc.constantFrom(" ", "\n")), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(words, fc.constantFrom(...styles), fc.nat(), (pairs, style, position) => {
        const wrap = (list) =>
          style(`INVARIANT(A):${list.map(([text, gap]) => gap + text).join("")}`.split("\n"));
        const original = `// INVARIANT(A): ${pairs.map(([text]) => text).join(" ")}`;
        expect(survives(original, wrap(pairs).normalize("NFD"))).toBe(true);
        expect(survives(original, wrap(pairs.with(position % pairs.length, ["other", " "])))).toBe(false);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
