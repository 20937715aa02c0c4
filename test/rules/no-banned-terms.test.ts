import path from "node:path";
import json from "@eslint/json";
import { Linter } from "eslint";
import { describe, expect, it } from "vitest";
import plugin from "../../configs/plugin.ts";
import { DEFAULT_GLOSSARY, STARTER_GLOSSARY } from "../../src/project/paths/glossary.ts";
import { readCases } from "../support/lint.ts";
import { lines, mark } from "../support/marked.ts";
import { TOOLS } from "../support/project.ts";
import { createApp, GLOSSARY } from "./no-banned-terms/support.ts";

const app = createApp();
const TEXT = "<Text>waitlist</Text>";

it.each(readCases("rules.jsonl").filter(({ rule }) => rule === "terms"))("$why", (sample) => {
  const ids = app.lint(sample.code, { file: sample.filename }).map(({ messageId }) => messageId);
  expect(ids).toEqual(Array(sample.expect).fill("bannedTerm"));
});

it("names the term, what to write and why", () => {
  const options = { terms: [{ term: "simply" }] };
  expect(app.lint("<p>Simply join the Waitlist</p>", { options }).map(({ message }) => message)).toEqual([
    'The glossary bans "simply" in text that users see. Reword the text without it.',
    'The glossary bans "waitlist" in text that users see. Write "early access" instead. Reason: Nobody likes to wait',
  ]);
});

describe("locale files", () => {
  const file = "src/locales/en.json";

  it.each([
    ["UTF-16", Buffer.from('\uFEFF{ "a": "waitlist" }', "utf16le"), /en\.json is not UTF-8/],
    ["CP949", Buffer.from('{ "a": "\xb4\xeb\xb1\xe2\xbf\xad" }', "latin1"), /en\.json is not UTF-8/],
    ["UTF-8 with a replacement character", Buffer.from('{ "a": "\uFFFD waitlist" }'), /bans "waitlist"/],
  ])("saved as %s never look clean", (_, bytes, message) => {
    const messages = createApp({ [file]: bytes }).lint(bytes.toString(), { file });
    expect(messages.map((each) => each.message)).toEqual([expect.stringMatching(message)]);
  });

  it.each(
    lines(String.raw`
      { "waitlist": { "a": ["«waitlist»", 1, null, { "b": "Say \"«Waitlist»\"\n«대기열»" }] } }
      { "a": "{{waitlist}} {waitlist, number} %{waitlist} %(waitlist)s $t(waitlist) @:waitlist :waitlist" }
      { "a": "{waitlist, plural, one {# «waitlist»} other {{waitlist} «waitlists»}}" }
      { "a": "{s, select, waitlist {«Waitlist»} other {x}}" }
      { "a": "https://a.example/waitlist [«Waitlist»](/waitlist) waitlist@a.example a.example/waitlist?waitlist=1" }
      { "a": "<a href=\"waitlist\">«재현이</a> **완료되었어요»**" }
      { "$schema": "waitlist", "@a": { "description": "waitlist" }, "_comment": "waitlist" }
      { "a": { "defaultMessage": "«waitlist»", "description": "waitlist" }, "b": { "description": "«waitlist»" } }
      {⏎  // waitlist⏎  "a": "«waitlist»",⏎}
      { "a": "«waitlist»", "b":
    `),
  )("%s", (marked) => app.expectMarked(marked, { file }));

  it("counts lines and columns past a BOM and CRLF", () => {
    const text = '{\r\n  "a": "대기열"\r\n}';
    expect(mark(text, app.lint(`\uFEFF${text}`, { file }))).toBe('{\r\n  "a": "«대기열»"\r\n}');
  });

  it.each(["src/i18n/package.json", "drizzle/meta/_journal.json", "drizzle/0000_a.sql"])(
    "leaves %s alone",
    (other) => app.expectMarked('{ "name": "waitlist" }', { file: other }),
  );

  it("works under the user's own JSON language", () => {
    const config = [
      ...plugin.configs.recommended,
      { files: ["**/*.json"], plugins: { json }, language: "json/json" },
    ];
    const text = '{ "a": "waitlist" }';
    const messages = new Linter({ cwd: app.project.root }).verify(text, config, app.project.path(file));
    expect(mark(text, messages)).toBe('{ "a": "«waitlist»" }');
  });
});

describe("suggestions", () => {
  const apply = (code, settings) =>
    app
      .lint(code, settings)
      .flatMap(({ suggestions = [] }) => suggestions)
      .map(({ fix }) => code.slice(0, fix.range[0]) + fix.text + code.slice(fix.range[1]));

  it.each([
    ["<p>대기열이 길어요</p>", "<p>얼리 액세스가 길어요</p>"],
    ["<p><b>대기열</b>을 봐요</p>", "<p><b>얼리 액세스</b>를 봐요</p>"],
    ["<p><Accent>대기열</Accent>은</p>", "<p><Accent>얼리 액세스</Accent>는</p>"],
    [`<p>${"대기열과".normalize("NFD")}</p>`, "<p>얼리 액세스와</p>"],
    ["<p>Join a wait&#108;ist&apos;s end</p>", "<p>Join an early access&apos;s end</p>"],
    ["<p>재현이\n  완료되었어요!</p>", "<p>확인을 마쳤어요!</p>"],
    ["<p>재현이{' '}<b>완료되었어요!</b></p>", "<p>확인을 마쳤어요{''}<b>!</b></p>"],
  ])("%s", (code, fixed) => expect(apply(code)).toEqual([fixed]));

  it("replaces escapes in a locale file", () => {
    expect(apply('["\\ub300\\uae30\\uc5f4\\uc774"]', { file: "locales/ko.json" })).toEqual([
      '["얼리 액세스가"]',
    ]);
  });

  it.each([
    ["<p>foo</p>", `<p>"a's" &lt;b&gt; $&#123;c&#125; \\ \` &</p>`],
    ['<p title="foo" />', `<p title="&quot;a's&quot; <b> \${c} \\ \` &" />`],
    ["alert('foo')", `alert('"a\\'s" <b> \${c} \\\\ \` &')`],
    ['alert("foo")', `alert("\\"a's\\" <b> \${c} \\\\ \` &")`],
    ["alert(`foo`)", 'alert(`"a\'s" <b> \\${c} \\\\ \\` &`)'],
  ])("escapes the preferred term in %s", (code, fixed) => {
    const options = { terms: [{ term: "foo", use: `"a's" <b> \${c} \\ \` &` }] };
    expect(apply(code, { options })).toEqual([fixed]);
    expect(app.lint(fixed, { options })).toEqual([]);
  });
});

describe("the glossary's file", () => {
  const getMessages = (files, options) =>
    createApp(files)
      .lint(TEXT, { options })
      .map(({ messageId, message }) => `${messageId}: ${message}`);

  it.each([null, STARTER_GLOSSARY])("is no error when the default one is absent or new", (text) => {
    expect(getMessages({ [DEFAULT_GLOSSARY]: text })).toEqual([]);
  });

  it.each([
    [{}, "docs/terms.md", "docs/terms.md was not found"],
    [{ [DEFAULT_GLOSSARY]: null }, DEFAULT_GLOSSARY, "was not found"],
    [{ "docs/a.md": "" }, "docs", "docs was not found"],
    [{ [DEFAULT_GLOSSARY]: "# Terms\n\n- waitlist\n" }, undefined, "has no table of terms"],
    [{ [DEFAULT_GLOSSARY]: Buffer.from(`\uFEFF${GLOSSARY}`, "utf16le") }, undefined, "is not UTF-8"],
  ])("is one clear error when it cannot be used: %#", (files, glossary, cause) => {
    const messages = getMessages(files, glossary && { glossary });
    expect(messages).toEqual([expect.stringMatching(`^couldNotCheck: .*${cause}`)]);
  });

  it("still applies `terms` then", () => {
    const messages = getMessages({}, { glossary: "none.md", terms: [{ term: "waitlist" }] });
    expect(messages.map((message) => message.split(":")[0])).toEqual([
      "couldNotCheck",
      "bannedTermWithoutPreferred",
    ]);
  });

  it("is read again after each change, BOM or not", () => {
    const { project, lint } = createApp();
    const counts = [GLOSSARY, STARTER_GLOSSARY, null, `\uFEFF${GLOSSARY}`].map((text) => {
      project.write({ [DEFAULT_GLOSSARY]: text });
      return lint(TEXT).length;
    });
    expect(counts).toEqual([1, 0, 0, 1]);
  });

  it("is the package's own before the root's", () => {
    const { lint } = createApp({
      "apps/a/package.json": {},
      [`apps/a/${DEFAULT_GLOSSARY}`]: STARTER_GLOSSARY,
      "apps/b/package.json": {},
    });
    expect(["a", "b"].map((name) => lint(TEXT, { file: `apps/${name}/A.tsx` }).length)).toEqual([0, 1]);
  });

  it.each([{ terms: ["waitlist"] }, { terms: [{ term: " " }] }, { glosary: "a.md" }])(
    "refuses the options %j",
    (options) => {
      expect(() => app.lint(TEXT, { options })).toThrow(/should/);
    },
  );
});

it("runs under oxlint, as do the assertion and wrapper rules", () => {
  const { project } = createApp({
    ".oxlintrc.json": {
      jsPlugins: ["guardlint"],
      categories: { correctness: "off" },
      rules: {
        "guardlint/no-banned-terms": "error",
        "guardlint/no-vacuous-assertion": "error",
        "guardlint/require-wrapper": ["error", { wrapper: "run" }],
      },
    },
    "src/a.tsx": "const a = `${n} waitlist`;\nexport const handler = () => <p>{a}</p>;\nexpect(a).toBe(a);\n",
  });
  const { stdout } = project.run(process.execPath, [
    path.join(TOOLS, "oxlint/bin/oxlint"),
    "-f",
    "json",
    "src",
  ]);
  const found = JSON.parse(stdout).diagnostics.map(({ code, labels: [{ span }] }) => [
    code,
    span.line,
    span.column,
    span.length,
  ]);
  expect(found.sort()).toEqual([
    ["guardlint(no-banned-terms)", 1, 17, 8],
    ["guardlint(no-vacuous-assertion)", 3, 1, 17],
    ["guardlint(require-wrapper)", 2, 14, 7],
  ]);
});
