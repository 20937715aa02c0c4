const NOUNS = ["order", "profile", "basket", "review", "coupon", "address", "message", "payment"];

function createSection(noun, index) {
  const Name = `${noun[0].toUpperCase()}${noun.slice(1)}Row${index}`;
  return `
interface ${Name}Props {
  title: string;
  count?: number;
  onSelect: (id: string) => void;
}

/** One ${noun} in the list. See #${1000 + index}. */
export function ${Name}({ title, count = 0, onSelect }: ${Name}Props) {
  const [isOpen, setOpen] = useState(false);
  const toggle = useCallback(() => {
    setOpen((wasOpen) => !wasOpen);
    onSelect(\`${noun}-\${count}\`);
  }, [count, onSelect]);

  return (
    <View style={{ padding: ${8 + index}, backgroundColor: colors.surface }} testID="${noun}-row-${index}">
      <Pressable onPress={toggle} accessibilityLabel="Open the ${noun}">
        <Text style={{ color: colors.text }}>{title}</Text>
        <Text>{isOpen ? "주문 내역을 닫습니다" : \`\${count}개의 항목이 있어요\`}</Text>
      </Pressable>
      {count > 3 && <Text onPress={() => Linking.openURL("https://example.com/help")}>Need help?</Text>}
    </View>
  );
}
`;
}

/** A React Native screen of about 25 lines for each section. */
export function createScreen(seed, sections) {
  const imports = `import { useCallback, useState } from "react";
import { Linking, Pressable, Text, View } from "react-native";
import { colors } from "../theme/tokens";
`;
  return (
    imports +
    Array.from({ length: sections }, (_, index) =>
      createSection(NOUNS[(seed + index) % NOUNS.length], index),
    ).join("")
  );
}

function createTest(seed) {
  const cases = NOUNS.map(
    (noun) => `it("counts each ${noun}", () => {\n  expect(count("${noun}")).toBe(${seed});\n});\n`,
  );
  return `import { expect, it } from "vitest";\nimport { count } from "../count";\n\n${cases.join("\n")}`;
}

/**
 * An Expo app of `size` files with a glossary of 50 terms and 50 tokens. One file in ten is a test, one in fifty
 * has an invariant, and one in a hundred has a legacy hex colour.
 */
export function createApp(size) {
  const fifty = Array.from({ length: 50 }, (_, index) => index);
  const terms = fifty.map((index) => `| ${index % 2 ? "금지어" : "jargon"}${index} | word${index} | |`);
  const shades = fifty.map((index) => `shade${index}: "#${(0x101010 + index * 0x030201).toString(16)}"`);
  const files = {
    "app.json": JSON.stringify({ expo: { scheme: "shop" } }),
    ".claude/rules/domain-terms.md": `| Banned | Use instead | Reason |\n|-|-|-|\n${terms.join("\n")}\n`,
    "src/theme/tokens.ts": `export const colors = { text: "#000000", surface: "#ffffff", ${shades.join(", ")} } as const;\n`,
  };
  for (let index = 1; index < size; index++) {
    const name = `src/feature${index % 40}/file${index}`;
    const invariant = index % 50 === 1 ? `// INVARIANT(SHOP-${index}): rows keep their order\n` : "";
    const legacy = index % 100 === 2 ? 'export const legacy = { color: "#c0ffee" };\n' : "";
    if (index % 10 === 0) files[`${name}.test.ts`] = createTest(index);
    else files[`${name}.tsx`] = createScreen(index, 4) + invariant + legacy;
  }
  return files;
}
