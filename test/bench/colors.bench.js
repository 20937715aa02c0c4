import fs from "node:fs";
import path from "node:path";
import { Linter } from "eslint";
import plugin from "../../dist/plugin.js";

const SCALE = { limit: 10, pairs: 7 };

/** Distinct and spread over the whole colour space, since the multiplier is odd. */
const toHex = (index) => `#${((index * 0x9e3779) % 0x1000000).toString(16).padStart(6, "0")}`;
const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");

const createTokens = (count) =>
  `export const colors = {\n${repeat(count, (i) => `c${i}: "${toHex(i)}",`)}\n} as const;`;

/** At any size, every other colour is a token's, and the rest need the nearest ones. */
const toUsedHex = (index) => toHex(index % 2 ? index % 200 : 1e5 + index);

const createScreen = (count) => `import { Linking } from "react-native";
${repeat(count, (i) => `export const A${i} = () => <A color="${toUsedHex(i)}" on={() => Linking.openURL("myapp://${i}")} />;`)}`;

const createStyles = (count) =>
  `export const a = css\`${repeat(count, (i) => `.a${i} { color: ${toUsedHex(i)}; top: \${top}px; }`)}\`;`;

export default async function (bench) {
  /** Each run changes the token file, so that it pays for reading it. */
  function lint(tokenCount, code, findings) {
    const root = bench.createProject({
      "app.json": '{ "scheme": "myapp" }',
      "src/tokens.ts": createTokens(tokenCount),
    });
    return () => {
      fs.appendFileSync(path.join(root, "src/tokens.ts"), "\n");
      const messages = new Linter({ cwd: root }).verify(
        code,
        plugin.configs.recommended,
        path.join(root, "src/a.tsx"),
      );
      if (messages.length !== findings)
        throw new Error(`Expected ${findings} findings, and got ${messages.length}.`);
    };
  }

  const screen = createScreen(20);
  await bench.compare(
    "Colours: 20,000 tokens / 2,000",
    lint(20_000, screen, 40),
    lint(2000, screen, 40),
    SCALE,
  );
  await bench.compare(
    "Colours and links: 2,000 components in a file / 200",
    lint(200, createScreen(2000), 4000),
    lint(200, createScreen(200), 400),
    SCALE,
  );
  await bench.compare(
    "Colours: 2,000 rules in one CSS-in-JS template / 200",
    lint(200, createStyles(2000), 2000),
    lint(200, createStyles(200), 200),
    SCALE,
  );
}
