import { createApp } from "./generated-app.js";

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
  await bench.compare(
    "2,000 files: recommended / the same parser and no rules",
    eslint("recommended", 1),
    eslint("no-rules", 0),
    { limit: 1.1, pairs: 5 },
  );
  await bench.compare(
    "2,000 files: one rule that does nothing / no rules",
    eslint("idle-rule", 0),
    eslint("no-rules", 0),
    { pairs: 5 },
  );
}
