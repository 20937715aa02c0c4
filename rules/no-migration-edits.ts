import { createRule } from "./support/create-rule.ts";

export default createRule<[], never>({
  name: "no-migration-edits",
  meta: {
    type: "problem",
    docs: { description: "", recommended: false, files: ["code"] },
    schema: [],
    messages: {},
  },
  create: () => ({}),
});
