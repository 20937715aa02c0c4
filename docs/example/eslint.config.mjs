import { defineConfig } from "eslint/config";
import guardlint from "guardlint";

export default defineConfig(
  { extends: [guardlint.configs.recommended] },
  {
    files: ["src/workers/*.ts"],
    rules: { "guardlint/require-wrapper": ["error", { wrapper: "runWorker" }] },
  },
);
