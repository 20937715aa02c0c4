import { createApp } from "./generated-app.js";

const WITH_RULES = 'import guardlint from "guardlint";\nexport default guardlint.configs.recommended;\n';
const WITHOUT_RULES = `import parser from "@typescript-eslint/parser";
export default [{ files: ["**/*.{ts,tsx}"], languageOptions: { parser } }];\n`;

export default async function (bench) {
  const cwd = bench.createProject({
    ...createApp(2000),
    "with.config.js": WITH_RULES,
    "without.config.js": WITHOUT_RULES,
  });
  const eslint = (config, status) =>
    bench.node(["node_modules/eslint/bin/eslint.js", "-c", config, "src"], { cwd, status });
  await bench.compare(
    "2,000 files: recommended / the same parser and no rules",
    eslint("with.config.js", 1),
    eslint("without.config.js", 0),
    { limit: 1.1, pairs: 7 },
  );
}
