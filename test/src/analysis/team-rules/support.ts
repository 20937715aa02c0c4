import path from "node:path";
import { parseRule } from "../../../../src/analysis/team-rules/format/parse.ts";
import { judgeText } from "../../../../src/analysis/team-rules/judge-text.ts";
import { parseScript } from "../../../../src/project/typescript/parse.ts";

/** A rule file. An example is its text, or `[what follows the mark, text]`. */
export function ruleFile(frontMatter, incorrect, correct, message = "Not this.") {
  const fence = (mark, example) => {
    const [place, text] = Array.isArray(example) ? example : ["", example];
    return `\`\`\`ts ${mark} ${place}\n${text}\n\`\`\`\n`;
  };
  return `---\n${frontMatter}\n---\n\n${message}\n\n${fence("incorrect", incorrect)}\n${fence("correct", correct)}`;
}

/** What a rule with this front matter reports in `text`, whatever its examples would say. */
export function find(frontMatter, text, { root = "/app", file = "src/a.tsx", message } = {}) {
  const rule = parseRule(".guardlint/rules/a.md", ruleFile(frontMatter, "a", "b", message));
  const absolute = path.join(root, file);
  const script = rule.kind === "text" ? undefined : parseScript(absolute, text);
  return judgeText({ ...rule, examples: [] }, { root, file: absolute, text, script }).map((finding) => ({
    ...finding,
    found: text.slice(...finding.range),
  }));
}
