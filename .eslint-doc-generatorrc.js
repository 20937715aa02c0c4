import { format, resolveConfig } from "prettier";

/** @type {import("eslint-doc-generator").GenerateOptions} */
export default {
  ruleDocTitleFormat: "prefix-name",
  configEmoji: [
    ["recommended", "✅"],
    ["strict", "🔒"],
  ],
  postprocess: async (content, filepath) => format(content, { ...(await resolveConfig(filepath)), filepath }),
};
