import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["**/node_modules/**", "test/agents/**"],
    globalSetup: "test/support/global-setup.ts",
    setupFiles: "test/support/setup.ts",
    // Loading TypeScript and ESLint takes longer than most files' tests. The setup file cleans up after each file.
    isolate: false,
    // By default one core is left idle, which on a machine with two is half of it.
    maxWorkers: "100%",
    // Tests start real processes. These limits catch a hang; they measure nothing.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
