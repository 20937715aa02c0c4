import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parsePrd } from "../../../../src/workflow/ledger/prd.ts";
import { HEADER, toPrd } from "./fixtures.ts";

const parse = (markdown) => parsePrd("prd.md", markdown, (name) => name === "login");
const parseRow = (row) => parse(toPrd([row])).tasks[0];
const withoutLines = (markdown) => parse(markdown).tasks.map((task) => ({ ...task, line: undefined }));

const ROWS = "| T1 | Sum | `src/a.ts` | `npm test` | |\n| T2 | Show | `app/` | `tsc` | T1 |\n";
const CLEAN = HEADER + ROWS;

describe("tables as people write them", () => {
  it("reads each column", () => {
    expect(parse(CLEAN).tasks[1]).toEqual({
      line: 4,
      id: "T2",
      title: "Show",
      scope_paths: ["app/"],
      verification_actions: ["tsc"],
      depends_on: ["T1"],
    });
  });

  it.each(
    Object.entries({
      CRLF: CLEAN.replaceAll("\n", "\r\n"),
      "Korean headings in NFD": `| ID | 제목 | 범위 | 검증 | 선행 |\n|-|-|-|-|-|\n${ROWS}`.normalize("NFD"),
      "other case and bold": `| id | **TITLE** | scope | VERIFY | depends_on |\n|:-|-:|-|-|-|\n${ROWS}`,
      "another order, more columns, no outer pipes":
        "Owner | Depends on | Verify | Scope | Title | ID\n-|-|-|-|-|-\nKim | - | `npm test` | `src/a.ts` | Sum | T1\nLee | t1 | `tsc` | `app/` | Show | **T2**\n",
      "other tables and prose": `| ID | Scope |\n|-|-|\n| R1 | all |\n\nTasks:\n${CLEAN}Prose right below.\n`,
      "an example in a fence": `\`\`\`md\n${HEADER}| X | x | x | x | |\n\`\`\`\n\n${CLEAN}`,
      "a title row": `| Tasks | | | | |\n|-|-|-|-|-|\n| ID | Title | Scope | Verify | Depends on |\n${ROWS}`,
      "empty rows and captions": `${HEADER}| | | | | |\n| **Phase 1** |\n${ROWS}`,
      "a blank line between rows": HEADER + ROWS.replace("\n", "\n\n"),
      "one table a phase": HEADER + ROWS.replace("\n", `\n\n## Later\n\n${HEADER}`),
    }),
  )("gives the same tasks with %s", (_, markdown) => {
    expect(withoutLines(markdown)).toEqual(withoutLines(CLEAN));
  });

  it.each([
    ["`a.ts` `b.ts`, `c.ts`", ["a.ts", "b.ts", "c.ts"]],
    ["`a.ts` (new)<br/>`b.ts`", ["a.ts", "b.ts"]],
    ["src/**/*.ts<BR>src/__tests__/**<br />`c.ts`", ["src/**/*.ts", "src/__tests__/**", "c.ts"]],
    ["app/(tabs)/[id].tsx, app/{a,b}.tsx", ["app/(tabs)/[id].tsx", "app/{a,b}.tsx"]],
    ["- src/a.ts (new)<br>- docs/read me.md", ["src/a.ts", "docs/read me.md"]],
    ["src/a.ts src/a.test.ts", ["src/a.ts", "src/a.test.ts"]],
    ["[src/a.ts](../../src/a.ts)", ["src/a.ts"]],
    ["—", []],
  ])("reads the scope %s", (cell, expected) => {
    expect(parseRow(`T1 | x | ${cell} | \`true\` |`).scope_paths).toEqual(expected);
  });

  it.each([
    ["`npm test \\| tee log` passes", ["npm test | tee log"]],
    ["npm test \\|\\| exit 1<br>tsc", ["npm test || exit 1", "tsc"]],
    [
      "<code>a &#124; b</code> <code>c</code><br>`d &#124; e`<br>f &amp;&amp; g",
      ["a | b", "c", "d | e", "f && g"],
    ],
    ["`` echo `date` `` `grep '<br>' a.html`", ["echo `date`", "grep '<br>' a.html"]],
    ["vitest run src/**/__tests__/*.ts, a", ["vitest run src/**/__tests__/*.ts, a"]],
  ])("reads the actions %s", (cell, expected) => {
    expect(parseRow(`T1 | x | a.ts | ${cell} |`).verification_actions).toEqual(expected);
  });

  it.each(["T1, T2", "`T1` `T2`", "`T1`, `T2`", "T1<br>T2", "t1 and T2", "T1 (types), T2, T1"])(
    "reads the dependencies %s",
    (cell) => {
      const rows = ["T1 | a | a | `x` | 없음", "T2 | b | b | `x` | n/a", `T3 | c | c | \`x\` | ${cell}`];
      expect(parse(toPrd(rows)).tasks.map((task) => task.depends_on)).toEqual([[], [], ["T1", "T2"]]);
    },
  );

  it.each([
    [`---\ndepends_on: [SHOP-1, login]\n---\n${CLEAN}`, ["SHOP-1", "login"]],
    [`---\ndepends_on:\n  - SHOP-1\n---\n${CLEAN}`, ["SHOP-1"]],
    [`**Depends on:** SHOP-1\n\n${CLEAN}`, ["SHOP-1"]],
    [`Depends on: the design being ready\n\n${CLEAN}`, []],
    [toPrd(["T1 | a | a | `x` | login"]), ["login"]],
  ])("finds other tickets in %j", (markdown, expected) => {
    expect(parse(markdown).depends_on).toEqual(expected);
  });
});

describe("refusals", () => {
  it.each([
    [["T1 | a | a | `x` |", "t1 | b | b | `x` |"], "prd.md:6: duplicate id t1, first used on line 5."],
    [
      ["T1 | a | a | `x` | T2", "T2 | b | b | `x` | T3", "T3 | c | c | `x` | T2"],
      "prd.md:6: dependency cycle: T2 (line 6) → T3 (line 7) → T2.",
    ],
    [["T1 | a | a | `x` | T1"], "prd.md:5: dependency cycle: T1 (line 5) → T1."],
    [["T1 | a | a | |"], "prd.md:5: T1 has no verification."],
    [["T1 | a | a | TBD |"], "prd.md:5: T1 has no verification."],
    [["T1 | a | a | ` ` |"], "prd.md:5: T1 has no verification."],
    [[" | a | a | `x` |"], "prd.md:5: this task has no id."],
    [["T1 | a | a | `x` | T9"], "prd.md:5: T1 depends on T9, which is neither"],
    [["T1 | a | `../x` | `x` |"], "prd.md:5: the scope ../x is outside the repository."],
    [["T1 | a | a | `x | y` |"], "prd.md:5: this row has a code span that is not closed."],
    [["T1 | a | a | x | | y"], "prd.md:5: this row has more cells than the header."],
    [[], "prd.md has no tasks."],
  ])("refuses %j", (rows, message) => {
    expect(() => parse(toPrd(rows))).toThrow(message);
  });

  it("names a missing column and a missing delimiter line", () => {
    expect(() => parse(CLEAN.replace("Verify", "Check"))).toThrow("prd.md:1: the task table has no Verify");
    expect(() => parse(CLEAN.replace(/\| ---.*\n/, ""))).toThrow("prd.md:1: this header needs a line");
  });
});

describe("properties", () => {
  const word = (letters) =>
    fc.array(fc.constantFrom(...letters), { maxLength: 12 }).map((chars) => `a${chars.join("")}z`);
  const values = (letters) => fc.uniqueArray(word(letters), { minLength: 1, maxLength: 3 });
  const task = fc.record({
    scope_paths: values("b/*_()[]{},. 가"),
    verification_actions: values("b |&$*_<>\"'-"),
    earlier: fc.uniqueArray(fc.nat(7), { maxLength: 3 }),
  });
  const layout = fc.record({
    order: fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 }),
    headings: fc.constantFrom(
      ["ID", "Title", "Scope", "Verify", "Depends on", "Owner"],
      ["id", "TITLE", "scope", "VERIFY", "DEPENDS ON", "notes"],
      ["ID", "제목", "범위", "검증", "선행", "담당"],
    ),
    separator: fc.constantFrom(" ", ", ", "<br>", " <br/> "),
    lineEnd: fc.constantFrom("\n", "\r\n"),
    prose: fc.nat(5),
  });

  it("reads back whatever was written, in any layout", () => {
    const property = fc.property(fc.array(task, { minLength: 1, maxLength: 8 }), layout, (drafts, style) => {
      const tasks = drafts.map(({ earlier, ...rest }, index) => ({
        line: style.prose * 2 + 3 + index,
        id: `T${index}`,
        title: `Task ${index}`,
        ...rest,
        depends_on: earlier.filter((other) => other < index).map((other) => `T${other}`),
      }));
      const toCell = (items) =>
        items.map((item) => `\`${item.replaceAll("|", "\\|")}\``).join(style.separator);
      const toRow = (cells) => `| ${style.order.map((column) => cells[column]).join(" | ")} |\n`;
      const rows = tasks.map((t) =>
        toRow([
          t.id,
          t.title,
          toCell(t.scope_paths),
          toCell(t.verification_actions),
          toCell(t.depends_on),
          "Kim",
        ]),
      );
      const markdown =
        "Prose.\n\n".repeat(style.prose) + toRow(style.headings) + "|-|-|-|-|-|-|\n" + rows.join("");
      expect(parse(markdown.replaceAll("\n", style.lineEnd)).tasks).toEqual(tasks);
    });
    fc.assert(property, { seed: 5, numRuns: 200 });
  });

  it("refuses exactly the graphs that have a cycle", () => {
    const graphs = fc.array(fc.uniqueArray(fc.nat(4), { maxLength: 2 }), { minLength: 5, maxLength: 5 });
    const property = fc.property(graphs, (edges) => {
      const canWalk = (from, steps) => steps === 0 || edges[from].some((to) => canWalk(to, steps - 1));
      const rows = edges.map(
        (to, from) => `T${from} | a | a | \`x\` | ${to.map((id) => `T${id}`).join(", ")}`,
      );
      if (edges.some((_, from) => canWalk(from, 5)))
        expect(() => parse(toPrd(rows))).toThrow("dependency cycle");
      else expect(parse(toPrd(rows)).tasks).toHaveLength(5);
    });
    fc.assert(property, { seed: 5, numRuns: 200 });
  });
});
