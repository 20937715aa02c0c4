import { ESLint } from "eslint";
import fc from "fast-check";
import { expect, it } from "vitest";
import guardlint from "../../../configs/plugin.ts";
import { check } from "../../support/check.ts";
import { startAgent } from "../../support/edits.ts";
import { createProject } from "../../support/project.ts";

const FILES = ["src/a.tsx", "src/한 글.tsx"];
const STATEMENTS = [
  (id) => `export const size${id} = 12;`,
  (id) => `export const red${id} = { color: "#ff0000" };`,
  (id) => `export const blue${id} = { color: "#0000ff" };`,
  (id) => `export const Label${id} = () => <Text>적립금 받기</Text>;`,
  (id) => `export const open${id} = () => Linking.openURL("shop://orders");`,
  (id) => `// INVARIANT(PAY-${id}): amounts are whole cents\nexport const cents${id} = 1;`,
  (id) => `export const text${id} = "issue #123456";`,
];
const STYLES = [
  (text) => text,
  (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  (text) => text.replaceAll('"', "'").replaceAll("{ ", "{\n  "),
  (text) => text.normalize("NFD"),
];

const project = createProject({
  "app.json": { expo: { scheme: "shop" } },
  ".claude/rules/domain-terms.md": "| 금지어 | 대체어 | 이유 |\n|-|-|-|\n| 적립금 | 포인트 | 약관 |\n",
});
const editor = new ESLint({
  cwd: project.root,
  overrideConfigFile: true,
  baseConfig: guardlint.configs.recommended,
});

const statements = (firstId, maxLength) =>
  fc
    .array(fc.constantFrom(...STATEMENTS), { minLength: Math.floor(maxLength / 2), maxLength })
    .map((list) => list.map((toStatement, index) => toStatement(firstId + index)));
const toText = (list, style) =>
  style(['import { Linking, Text } from "react-native";', ...list, ""].join("\n"));

/** A file whose statements are dropped, reordered, added to and saved in another style. */
const edit = (firstId) =>
  fc.tuple(statements(firstId, 8), statements(firstId + 10, 2)).chain(([old, added]) =>
    fc.record({
      before: fc.constantFrom(...STYLES).map((style) => toText(old, style)),
      after: fc
        .tuple(
          fc.shuffledSubarray([...old, ...added], { minLength: old.length - 1 }),
          fc.constantFrom(...STYLES),
        )
        .map(([list, style]) => toText(list, style)),
    }),
  );

async function readEditor(file) {
  const [{ messages }] = await editor.lintText(project.read(file), { filePath: project.path(file) });
  return messages.map(({ line, ruleId, message }) => ({
    place: `${file}:${line} ${ruleId.replace("guardlint/", "")}`,
    message: message.normalize(),
  }));
}

function readHook({ status, stderr }) {
  const found = [...stderr.matchAll(/(src\/[^:\n]+:\d+):\d+: .*\(guardlint\/([\w-]+)\)$/gm)];
  expect(status).toBe(found.length > 0 ? 2 : 0);
  return found.map(([, place, rule]) => `${place} ${rule}`);
}

it("gives one verdict in the editor, before the write, at the end of the turn and in `check`", async () => {
  const outcomes = new Set();
  const agent = startAgent(project);
  const agree = async (...edits) => {
    project.commit(Object.fromEntries(FILES.map((file, index) => [file, edits[index].before])));
    project.write({ ".git/guardlint": null });
    agent.start();

    const [inEditor, beforeWrite] = [[], []];
    let growth = 0;
    for (const [index, file] of FILES.entries()) {
      const old = (await readEditor(file)).map(({ message }) => message);
      beforeWrite.push(...readHook(agent.write(file, edits[index].after)));
      project.write({ [file]: edits[index].after });
      for (const { place, message } of await readEditor(file)) {
        inEditor.push(place);
        if (old.includes(message)) old.splice(old.indexOf(message), 1);
        else growth += 1;
      }
    }

    const { found } = await check(project);
    expect(found).toHaveLength(growth);
    expect(inEditor).toEqual(expect.arrayContaining(found));
    expect(beforeWrite.toSorted()).toEqual(found.toSorted());
    expect(readHook(agent.stop()).toSorted()).toEqual(found.toSorted());
    for (const place of found) outcomes.add(place.split(" ").at(-1));
    if (found.length === 0 && inEditor.length > 0) outcomes.add("only old findings");
  };
  await fc.assert(fc.asyncProperty(edit(100), edit(200), agree), {
    seed: 7,
    numRuns: 15,
    endOnFailure: true,
  });
  expect([...outcomes].sort()).toEqual([
    "no-banned-terms",
    "no-hex-color",
    "no-manual-deep-link",
    "only old findings",
    "protect-invariant-comments",
  ]);
});
