import { createRule } from "./support/create-rule.ts";

export default createRule<[], never>({
  name: "require-wrapper",
  meta: {
    type: "problem",
    docs: { description: "", recommended: false, files: ["code"] },
    schema: [],
    messages: {},
  },
  create: () => ({}),
});
