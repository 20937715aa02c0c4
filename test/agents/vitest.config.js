import path from "node:path";
import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

export default defineConfig({
  test: {
    ...base.test,
    root: path.resolve(import.meta.dirname, "../.."),
    include: ["test/agents/*.test.ts"],
    exclude: ["**/node_modules/**"],
  },
});
