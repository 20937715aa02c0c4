import fs from "node:fs";
import { expect, test } from "vitest";
import { parseRule } from "../../src/analysis/team-rules/format/parse.ts";
import { proveRule } from "../../src/workflow/team-rules/faults.ts";
import { createProject } from "../support/project.ts";

const { root } = createProject();
const read = (file) => fs.readFileSync(file, "utf8");
const listRules = (page) =>
  [...read(page).matchAll(/^````markdown\n([^]*?)^````$/gm)].map(([, text]) => text);

const recipes = listRules("docs/cookbook.md");
const [opening] = listRules("docs/team-rules.md");
const inSkill = /<<'RULE'\n([^]*?)^RULE$/m.exec(read("src/setup/templates/skills/team-rules/SKILL.md"))[1];

test("each recipe holds one rule", () => {
  expect(recipes).toHaveLength(read("docs/cookbook.md").match(/^### /gm).length);
});

test.each([...recipes, opening, inSkill].map((text) => [text.split("\n")[1], text]))(
  "%s passes its examples",
  (_, text) => {
    expect(proveRule(parseRule(".guardlint/rules/a.md", text), root)).toEqual([]);
  },
);
