import fs from "node:fs";
import path from "node:path";
import { Linter } from "eslint";
import guardlint from "../../dist/plugin.js";

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");

/** Distinct words that share their first letters, as a real glossary's do. */
const toEnglish = (index) => `wait${index.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit])}list`;
const toKorean = (index) => `대기${String.fromCharCode(0xac00 + (index % 11_000))}열`;

const makeGlossary = (rows) =>
  `| Banned | Use instead | Reason |\n|---|---|---|\n${repeat(rows, (index) => `| ${toEnglish(index)}, ${toKorean(index)} | choice ${index} | Tone |`)}\n`;

/** Each line has a finding, so that ranges, suggestions and the search for where a text goes are all measured. */
const FILES = {
  "a component": [
    "src/Screen.jsx",
    (size) =>
      `const S = {\n${repeat(size, (index) => `k${index}: "Join the ${toEnglish(index % 100)}",`)}\n};
      export default <Text>\n${repeat(size, (index) => `<Text>${toKorean(index % 100)}이 길어요 {S.k${index}}</Text>`)}\n</Text>;`,
  ],
  "a locale file": [
    "src/locales/ko.json",
    (size) =>
      `{\n${repeat(size, (index) => `"k${index}": "{{name}}님, ${toKorean(index % 100)}이 길어요",`)}\n"end": ""}`,
  ],
};

export default async function (bench) {
  const root = bench.createProject({ "small.md": makeGlossary(500), "large.md": makeGlossary(5000) });
  const linter = new Linter({ cwd: root });
  const otherRules = Object.fromEntries(
    Object.keys(guardlint.rules).map((name) => [`guardlint/${name}`, "off"]),
  );

  const lint = (file, text, glossary) => () => {
    const rules = { ...otherRules, "guardlint/no-banned-terms": ["error", { glossary }] };
    const messages = linter.verify(
      text,
      [...guardlint.configs.recommended, { rules }],
      path.join(root, file),
    );
    if (messages[0]?.messageId !== "bannedTerm")
      throw new Error(`${file} gave ${JSON.stringify(messages[0])}`);
  };
  const afterChange = (glossary, work) => () => {
    fs.appendFileSync(path.join(root, glossary), "\n");
    work();
  };

  const options = { limit: 10, pairs: 9 };
  for (const [name, [file, make]] of Object.entries(FILES)) {
    const [small, large] = [make(200), make(2000)];
    const withGlossary = (glossary) => afterChange(glossary, lint(file, small, glossary));
    await bench.compare(
      `no-banned-terms: 10× glossary, read anew, on ${name}`,
      withGlossary("large.md"),
      withGlossary("small.md"),
      options,
    );
    await bench.compare(
      `no-banned-terms: 10× the size of ${name}`,
      lint(file, large, "small.md"),
      lint(file, small, "small.md"),
      options,
    );
  }
}
