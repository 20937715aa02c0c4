import { expect, it } from "vitest";
import { lintWithRule, readCases } from "../support/lint.ts";
import { createProject } from "../support/project.ts";

const project = createProject({}, { git: false });
it.each(readCases("rules.jsonl").filter(({ rule }) => rule === "hex"))("$why", (sample) => {
  expect(lintWithRule(project, "no-hex-color", sample.filename, sample.code)).toHaveLength(sample.expect);
});
