import fc from "fast-check";
import { expect, it } from "vitest";
import { addTerm } from "../../../../src/analysis/glossary/add.ts";
import { parseGlossary } from "../../../../src/analysis/glossary/parse.ts";
import { createProject } from "../../../support/project.ts";

const project = createProject({}, { git: false });
const HEAD = "| Banned | Use instead | Reason |\n|---|---|---|\n";
const NEW_TABLE = "| Banned | Use instead | Reason |\n| ------ | ----------- | ------ |\n";
const ROW = "| queue | line | why |\n";

async function add(before, input = { term: "queue", use: "line", reason: "why" }) {
  project.write({ "terms.md": before });
  await addTerm(project.path("terms.md"), "terms.md", input);
  return project.read("terms.md");
}

it.each([
  ["an empty table", `${HEAD}\nProse.\n`, `${HEAD}${ROW}\nProse.\n`],
  ["prose right below", `${HEAD}| a | b | c |\nProse.`, `${HEAD}| a | b | c |\n${ROW}Prose.`],
  ["no last line end", `${HEAD}| a | b | c |`, `${HEAD}| a | b | c |\n${ROW.trim()}`],
  [
    "a BOM, CRLF and another column order",
    "\uFEFF| 이유 | # | 대체어 | 금지어 |\r\n|-|-|-|-|\r\n",
    "\uFEFF| 이유 | # | 대체어 | 금지어 |\r\n|-|-|-|-|\r\n| why |  | line | queue |\r\n",
  ],
  ["other tables", `${HEAD}\n| Term | Meaning |\n|-|-|\n`, `${HEAD}${ROW}\n| Term | Meaning |\n|-|-|\n`],
  ["a quoted table", HEAD.replace(/^\|/gm, "> |"), (HEAD + ROW).replace(/^\|/gm, "> |")],
  ["no table", "# Terms", `# Terms\n\n${NEW_TABLE}${ROW}`],
  ["too few columns", "| Banned |\n|-|\n| a |\n", `| Banned |\n|-|\n| a |\n\n${NEW_TABLE}${ROW}`],
])("keeps every other byte of a glossary with %s", async (_, before, after) => {
  expect(await add(before)).toBe(after);
});

it.each([
  [HEAD, { term: " " }, "The term is empty"],
  [HEAD, { term: "a", use: "a" }, "the banned term itself"],
  [`${HEAD}| waitlist | | |\n`, { term: "queue", use: "the waitlist" }, 'contains "waitlist"'],
  ["```\nnever closed\n", { term: "a" }, "unclosed code block"],
  [`${HEAD}<<<<<<< HEAD\n`, { term: "a" }, "merge conflict"],
  [Buffer.from([0xb1, 0xdd, 0xc1, 0xf6]), { term: "a" }, "not UTF-8"],
])("refuses and leaves the file as it is: %#", async (before, input, message) => {
  await expect(add(before, input)).rejects.toThrow(message);
  expect(project.read("terms.md")).toBe(before.toString());
});

it("writes any text so that it reads back as given", async () => {
  const unit = fc.constantFrom(..."ab대열 ,;/|\\`*_~<>&#()[]\"'!.-", "<br>", "&amp;", "or ");
  const text = fc.string({ unit, maxLength: 8 }).map((middle) => `x${middle}`.replace(/ +/g, " ").trim());
  await fc.assert(
    fc.asyncProperty(text, text, text, async (term, use, reason) => {
      const after = await add(HEAD, { term, use: `y${use}`, reason });
      expect(parseGlossary(after, "terms.md")[0].entries).toEqual([{ term, use: [`y${use}`], reason }]);
    }),
    { seed: 1, numRuns: 200 },
  );
});
