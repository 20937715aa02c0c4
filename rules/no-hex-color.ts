import { getProjectRelativePaths } from "../src/project/roots.ts";
import { isTestFile } from "../src/support/test-files.ts";
import { isConventionalTokenFile } from "../src/tokens/location.ts";
import { findColors, type StringNode } from "./no-hex-color/find-colors.ts";
import { HEX } from "./no-hex-color/scan-text.ts";
import { createRule } from "./support/create-rule.ts";

export default createRule<[], "noTokens">({
  name: "no-hex-color",
  meta: {
    type: "problem",
    docs: {
      description: "Disallow hard-coded colours outside design token files",
      recommended: true,
      files: ["code"],
    },
    schema: [],
    messages: { noTokens: "`{{color}}` is a hard-coded colour. Use a design token." },
  },
  create(context) {
    const { sourceCode } = context;
    if (!HEX.test(sourceCode.text)) return {};
    const [file = ""] = getProjectRelativePaths(context.filename);
    if (isTestFile(file) || isConventionalTokenFile(file)) return {};
    const check = (node: StringNode) => {
      for (const { text, start } of findColors(node, sourceCode.text)) {
        if (!text.startsWith("#")) continue;
        const loc = {
          start: sourceCode.getLocFromIndex(start),
          end: sourceCode.getLocFromIndex(start + text.length),
        };
        context.report({ loc, messageId: "noTokens", data: { color: text } });
      }
    };
    return {
      Literal(node) {
        if (typeof node.value === "string") check(node);
      },
      TemplateLiteral: check,
    };
  },
});
