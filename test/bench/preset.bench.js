import { createApp } from "./generated-app.js";
import { timeInTurns } from "./harness.js";

const withParser = (rest) => `import parser from "@typescript-eslint/parser";
export default [{ files: ["**/*.{ts,tsx}"], languageOptions: { parser }, ${rest} }];\n`;

const CONFIGS = {
  "recommended.config.js":
    'import guardlint from "guardlint";\nexport default guardlint.configs.recommended;\n',
  "no-rules.config.js": withParser(""),
  // With any rule on, ESLint makes each file's context a prototype, and V8 then keeps the tree until a full collection.
  "idle-rule.config.js": withParser(
    'plugins: { bench: { rules: { idle: { create: () => ({}) } } } }, rules: { "bench/idle": "error" }',
  ),
};

export default async function (bench) {
  const cwd = bench.createProject({ ...createApp(2000), ...CONFIGS });
  const eslint = (name, status) =>
    bench.node(["node_modules/eslint/bin/eslint.js", "-c", `${name}.config.js`, "src"], { cwd, status });
  const rounds = await timeInTurns(
    { preset: eslint("recommended", 1), idle: eslint("idle-rule", 0), none: eslint("no-rules", 0) },
    3,
  );
  for (const [name, pick, limit] of [
    ["recommended / the same parser and no rules", ({ preset, none }) => [preset, none], 1.1],
    ["one rule that does nothing / no rules", ({ idle, none }) => [idle, none]],
    ["recommended / one rule that does nothing", ({ preset, idle }) => [preset, idle], 1.1],
  ])
    bench.recordRatio(`2,000 files: ${name}`, rounds, pick, limit);
}
