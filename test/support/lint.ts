import fs from "node:fs";
import path from "node:path";
import parser from "@typescript-eslint/parser";
import { Linter, RuleTester } from "eslint";
import { describe, it } from "vitest";
import plugin from "../../configs/plugin.ts";

RuleTester.describe = describe;
RuleTester.it = it;

export const ruleTester = new RuleTester({ languageOptions: { parser } });

/** One rule's messages for text at a path in a project, through the real preset and in this process. */
export function lintWithRule(project, ruleName, file, code = project.read(file), options = undefined) {
  const ruleId = `guardlint/${ruleName}`;
  const config = [
    ...plugin.configs.recommended,
    { rules: { [ruleId]: options ? ["error", options] : "error" } },
  ];
  const messages = new Linter({ cwd: project.root }).verify(code, config, project.path(file));
  return messages.filter((message) => message.fatal || message.ruleId === ruleId);
}

/** The lines of a file in `test/cases`. */
export function readCases(name) {
  const text = fs.readFileSync(path.join(import.meta.dirname, "../cases", name), "utf8");
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
