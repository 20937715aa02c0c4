import fs from "node:fs";
import path from "node:path";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import plugin from "../../configs/plugin.ts";
import { lintWithRule } from "../support/lint.ts";
import { createProject, PACKAGE_ROOT } from "../support/project.ts";

/** Fences such as "tsx incorrect file=src/a.tsx options={…}". A `given` file is committed before those after it. */
function readExamples(ruleName) {
  const page = fs.readFileSync(path.join(PACKAGE_ROOT, "docs/rules", `${ruleName}.md`), "utf8");
  return new MarkdownIt().parse(page, {}).flatMap(({ type, info, content, map }) => {
    const [, kind, file, options] =
      /^\w+ (given|correct|incorrect) file=(\S+)(?: options=(.+))?$/.exec(info) ?? [];
    return type === "fence" && kind
      ? { kind, file, options: options && JSON.parse(options), content, line: map[0] + 1 }
      : [];
  });
}

describe.each(Object.keys(plugin.rules))("%s", (ruleName) => {
  it("has a test file", () => {
    expect(fs.readdirSync(path.join(PACKAGE_ROOT, "test/rules"))).toContain(`${ruleName}.test.ts`);
  });

  it("has a page whose examples behave as it says", () => {
    const examples = readExamples(ruleName);
    expect(examples.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["correct", "incorrect"]));

    const project = createProject();
    for (const { kind, file, options, content, line } of examples) {
      if (kind === "given") {
        project.commit({ [file]: content });
        continue;
      }
      const messages = lintWithRule(project, ruleName, file, content, options);
      const findings = messages.filter(({ fatal, messageId }) => !fatal && messageId !== "couldNotCheck");
      expect(findings, `line ${line}`).toEqual(messages);
      expect(findings.length > 0 ? "incorrect" : "correct", `line ${line}: ${findings[0]?.message}`).toBe(
        kind,
      );
    }
  });
});
