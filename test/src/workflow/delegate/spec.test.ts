import { describe, expect, it } from "vitest";
import { parseSpec } from "../../../../src/workflow/delegate/spec.ts";

const EXPECTED = {
  files: [
    { path: "src/total.ts", action: "create" },
    { path: "app/(tabs)/[id].tsx", action: "change" },
    { path: "src/old.ts", action: "delete" },
  ],
  symbols: [{ name: "getTotal", file: "src/total.ts" }],
};

const HEADINGS = `# Add the total

- \`src/context.ts\` explains it.

## Files to create

- \`src/total.ts\`: sums, as \`src/tax.ts\` does
  - \`src/rounding.ts\` has a helper

## Change

* [ ] \`./app/(tabs)/[id].tsx\` (call \`getTotal\`)

## Do not change

- \`src/api.ts\`

## Delete

1. \`src/old.ts\`

<!--
- \`src/later.ts\`
-->

\`\`\`md
- \`src/example.ts\`
\`\`\`

## Symbols to add

- \`export function getTotal(items: Item[]): number\` in \`src/total.ts\`, which calls \`round\`
`;

describe("parseSpec", () => {
  it.each(
    Object.entries({
      headings: HEADINGS,
      CRLF: HEADINGS.replaceAll("\n", "\r\n"),
      "no-break spaces": HEADINGS.replaceAll(" ", "\u00a0"),
      "headings with no space after their marks": HEADINGS.replaceAll("## ", "##"),
      Korean:
        "## 생성\n- src/total.ts\n## 수정\n- app/(tabs)/[id].tsx\n## 삭제\n- src/old.ts\n## 추가할 심볼\n- src/total.ts#getTotal".normalize(
          "NFD",
        ),
      "labels above lists":
        "Create:\n- src/total.ts\n\n**Modify**\n- app/(tabs)/[id].tsx\n\nRemove:\n- src/old.ts\n\nSymbols:\n- getTotal (src/total.ts)",
      "labelled entries":
        "## Files\n- create: src/total.ts\n- Change `app/(tabs)/[id].tsx`\n- `src/old.ts` (delete)\n## Exports\n- `src/total.ts`: `getTotal`",
      "a table":
        "| File | Action | Symbols |\n|-|-|-|\n| `src/total.ts` | Create | `getTotal` |\n| app/(tabs)/[id].tsx | modify | - |\n| `src/old.ts` | DELETE | |",
    }),
  )("reads %s", (_, markdown) => {
    expect(parseSpec("spec.md", markdown)).toEqual(EXPECTED);
  });

  it("reads several entries on a line, and none for 'none'", () => {
    expect(
      parseSpec(
        "spec.md",
        "## Create\n- `a.ts`, `b.ts`\n## Delete\n- N/A\n## Symbols\n- a, Cart.total\n- None",
      ),
    ).toEqual({
      files: [
        { path: "a.ts", action: "create" },
        { path: "b.ts", action: "create" },
      ],
      symbols: [{ name: "a" }, { name: "Cart.total" }],
    });
  });

  it("refuses a spec that lists no file", () => {
    expect(() => parseSpec("spec.md", "# Spec\n\nMake it work.")).toThrow("spec.md lists no files");
  });
});
