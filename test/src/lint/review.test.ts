import path from "node:path";
import { describe, expect, it, vi } from "vitest";
import { createLinter } from "../../../cli/linter.ts";
import { invariantCheck } from "../../../src/analysis/invariants/check.ts";
import { migrationCheck } from "../../../src/analysis/migrations/check.ts";
import { findCoverage } from "../../../src/lint/coverage.ts";
import { reviewAndRecordEdit } from "../../../src/lint/edit-review.ts";
import { checkExtraRules } from "../../../src/setup/doctor/extra-rules.ts";
import { check } from "../../support/check.ts";
import { blocked, CLEAN, HEX, INVARIANT } from "../../support/edits.ts";
import { createProject, RECOMMENDED_CONFIG } from "../../support/project.ts";

const withEntries = (entries) => RECOMMENDED_CONFIG.replace("];", `, ${entries}];`);

/** A project, with the hook's review and `check` in this process. */
function setUp(files, extraRules = []) {
  const project = createProject(files);
  const linter = createLinter({ extraRules });
  const readOld = (name) =>
    project.exists(name) ? [{ file: project.path(name), text: project.read(name) }] : [];

  async function edit(texts, more = {}) {
    const changes = Object.entries(texts).map(([name, text]) => ({
      file: project.path(name),
      text,
      before: readOld(name),
    }));
    const request = {
      root: project.root,
      sessionId: "1",
      stage: "before-tool",
      deadline: Infinity,
      tooLarge: [],
    };
    const { findings, failures } = await reviewAndRecordEdit(linter, { ...request, changes, ...more });
    const found = findings.map(
      ({ file, finding }) =>
        `${path.relative(project.root, file)}:${finding.line} ${finding.severity} ${finding.message}`,
    );
    return { found, failures: failures.map(({ reason }) => reason) };
  }

  async function checkWith(texts) {
    project.write(texts);
    const report = await check(project, { linter });
    project.git("reset", "-q", "--hard");
    project.git("clean", "-qfd");
    return report;
  }
  return { project, linter, edit, checkWith };
}

const saying = (...texts) => texts.map((text) => expect.stringContaining(text));

describe("a directive for an extra rule", () => {
  const SILENCED = "// eslint-disable-next-line no-debugger\ndebugger;\n";
  const { edit, checkWith } = setUp(
    {
      "eslint.config.js": withEntries('{ rules: { "no-debugger": "error", "no-var": "error" } }'),
      "old.ts": SILENCED,
      "conflict.ts": `${SILENCED}<<<<<<< HEAD\na();\n=======\nb();\n>>>>>>> other\n`,
    },
    ["no-debugger"],
  );

  it.each([
    SILENCED,
    "// eslint-disable-next-line\ndebugger;",
    "debugger; // eslint-disable-line no-var, no-debugger -- needed",
    "/* eslint-disable */\ndebugger;",
    "/* eslint-disable no-debugger */\ndebugger;",
    "/* eslint no-debugger: off */\ndebugger;",
    '/* eslint "no-debugger": 0 */\ndebugger;',
  ])("blocks an agent, and warns in `check`: %j", async (text) => {
    expect((await edit({ "a.ts": text })).found).toEqual(saying("a.ts:1 2 This comment silences"));
    expect((await checkWith({ "a.ts": text })).results).toMatchObject([{ errorCount: 0, warningCount: 1 }]);
  });

  it.each([
    ["is for a rule that is not listed", { "a.ts": "// eslint-disable-next-line no-var\nvar a;" }],
    ["is bare and hides only such a rule", { "a.ts": "// eslint-disable-next-line\nvar a;" }],
    ["was there", { "old.ts": CLEAN + SILENCED }],
    ["moves with its code", { "old.ts": CLEAN, "a.ts": SILENCED }],
    ["outlasts a merge conflict", { "conflict.ts": `${SILENCED}a();\n` }],
  ])("passes where it %s", async (_, texts) => {
    expect(await edit(texts)).toEqual({ found: [], failures: [] });
    expect((await checkWith(texts)).found).toEqual([]);
  });
});

describe("an id in extraRules", () => {
  const plugin = "{ rules: { real: { create: () => ({}) } } }";
  const files = {
    "eslint.config.js": withEntries(`{ files: ["**/*.test.ts"], plugins: { tests: ${plugin} } }`),
    "web/eslint.config.js": withEntries(
      `{ plugins: { "@web/kit": ${plugin} }, rules: { "@web/kit/real": 2 } }`,
    ),
    "web/a.ts": CLEAN,
  };

  it("that names no rule is said by the hook, and fails `check` and `doctor`", async () => {
    const wrong = ["no-restricted-propertes", "tests/reel", "test/real", "guardlint/no-hex-colour"];
    const { project, linter, edit, checkWith } = setUp(files, wrong);
    expect(await edit({ "a.ts": HEX })).toEqual({ found: saying("#ff0000"), failures: saying(...wrong) });
    expect((await checkWith({})).failures).toEqual(saying(...wrong));
    const rows = await checkExtraRules(project.root, wrong, linter);
    expect(rows.map(({ status, detail }) => `${status} ${detail}`)).toEqual(saying(...wrong));
    expect(rows.every(({ status }) => status === "failed")).toBe(true);
  });

  it("is not blamed for a config that does not load", async () => {
    const { edit } = setUp({ "eslint.config.js": "throw new Error();" }, ["no-debugger", "tests/real"]);
    expect((await edit({ "a.ts": CLEAN, "b.ts": CLEAN })).failures).toEqual(
      saying("Could not load", "Could not load"),
    );
  });

  it("may be known only in another workspace, or for a kind of file that is not there yet", async () => {
    const known = ["@web/kit/real", "tests/real", "no-debugger"];
    const { project, linter, edit } = setUp(files, known);
    expect((await edit({ "a.ts": CLEAN })).failures).toEqual([]);
    expect(await checkExtraRules(project.root, known, linter)).toMatchObject([
      { status: "warning", detail: '"tests/real" is on for no file.' },
      { status: "warning", detail: '"no-debugger" is on for no file.' },
    ]);
  });
});

describe("code in a processor's blocks", () => {
  const config = `${withEntries('{ files: ["**/*.{md,astro,marko,ejs}"], processor }').replace(
    "export",
    `
    const findBlocks = (text) => [...text.matchAll(/^\`\`\`ts\\n([^]*?)^\`\`\`/gm)];
    // As @eslint/markdown does, it moves a comment from above the fence into the block.
    const findComment = (text) => text.match(/<!--.*-->\\n/)?.[0].replace("<!--", "/*").replace("-->", "*/") ?? "";
    let starts;
    const processor = {
      preprocess(text) {
        starts = findBlocks(text).map(({ index }) => text.slice(0, index).split("\\n").length - (findComment(text) ? 1 : 0));
        return findBlocks(text).map(([, code]) => ({ text: findComment(text) + code, filename: "0.ts" }));
      },
      postprocess: (lists) => lists.flatMap((list, block) => list.map((found) => ({
        ...found, line: found.line + starts[block], endLine: found.endLine && found.endLine + starts[block],
      }))),
    };
    export`,
  )}`;
  const page = (...blocks) => blocks.map((code) => `Text\n\`\`\`ts\n${code}\`\`\`\n`).join("");
  const OLD = HEX.replace("danger", "old").replace("ff0000", "00ff00");
  const { project, edit, checkWith } = setUp({ "eslint.config.js": config, "old.md": page(OLD) });

  it("is reported by the hook, `check` and `file`, as by `eslint`", async () => {
    expect(project.hookWrite("a.md", page(HEX), { env: { GUARDLINT_NO_WORKER: "1" } })).toMatchObject(
      blocked("a.md:3:"),
    );
    expect((await checkWith({ "a.astro": page(HEX), "old.md": page(CLEAN, OLD) })).found).toEqual([
      "a.astro:3 no-hex-color",
    ]);
    expect([project.guardlint(["file", "old.md"]).status, project.eslint(["old.md"]).status]).toEqual([1, 1]);
  });

  it.each(["a.marko", "a.ejs"])("is reported by the hook in a template such as %s", (file) => {
    expect(project.hookWrite(file, page(HEX), { env: { GUARDLINT_NO_WORKER: "1" } })).toMatchObject(
      blocked(`${file}:3:`),
    );
  });

  it("cannot be silenced from above its fence", async () => {
    const { found } = await edit({ "a.md": page(HEX).replace("Text", "<!-- eslint-disable-next-line -->") });
    expect(found).toEqual(saying("a.md:1 2 This comment silences"));
  });

  it("is checked beside a block that does not parse", async () => {
    const texts = { "a.md": page("const = ;\n", HEX) };
    expect((await edit(texts)).found).toEqual(saying("a.md:7 2 `#ff0000`"));
    expect((await checkWith(texts)).found).toEqual(["a.md:3 fatal", "a.md:7 no-hex-color"]);
  });

  it.each(["// eslint-disable-next-line", "/* eslint-disable */"])(
    "cannot be silenced by %s in any block",
    async (comment) => {
      const { found } = await edit({ "a.md": page(CLEAN, `${comment}\n${HEX}`, CLEAN) });
      expect(found).toEqual(saying("a.md:7 2 This comment silences"));
    },
  );
});

describe("what the hook could not check", () => {
  const { project, edit, checkWith } = setUp({ "pay.ts": INVARIANT, "a.ts": CLEAN, "b.ts": CLEAN });

  it.each([
    ["a.ts", `${HEX}export const long = ${'"a" + '.repeat(20_000)}"a";`],
    ["a.js", `${HEX}export const deep = ${"[".repeat(20_000)}${"]".repeat(20_000)};`],
  ])("includes %s, on which the parser overflows", async (name, text) => {
    expect((await edit({ [name]: text })).failures).toEqual(
      saying(`${name} was not checked: the parser gave up`),
    );
    project.write({ ".git/guardlint": null });
  });

  it("includes a syntax error only once the turn ends with it", async () => {
    const texts = { "broken.ts": "const = ;" };
    expect((await edit(texts)).failures).toEqual([]);
    expect((await edit(texts, { stage: "turn-end" })).failures).toEqual(saying("does not parse at line 1"));
  });

  it("includes a script past 512 KiB, which keeps its invariants and which `check` lints", async () => {
    const text = `/* ${"x".repeat(600_000)} */\n${HEX}`;
    expect(await edit({ "pay.ts": text })).toEqual({
      found: saying("whole cents"),
      failures: saying("512 KiB"),
    });
    expect(await checkWith({ "a.ts": text })).toMatchObject({ found: ["a.ts:2 no-hex-color"], failures: [] });
  });

  it("includes the files that time ran out for, which are first those that were only reformatted", async () => {
    const reformatted = CLEAN.replace(";", "");
    expect(await edit({ "a.ts": reformatted, "b.ts": reformatted, "c.ts": HEX }, { deadline: 0 })).toEqual({
      found: saying("c.ts:1"),
      failures: [expect.stringMatching(/^2 of 3 changed files were not checked.*: a\.ts, b\.ts\./)],
    });
  });
});

describe("a history check for a file that ESLint does not lint", () => {
  const RULE = "guardlint/protect-invariant-comments";
  const covering = (check, extension) => {
    const { covers } = check;
    const spy = vi
      .spyOn(check, "covers")
      .mockImplementation((file) => file.endsWith(extension) || covers(file));
    return () => spy.mockRestore();
  };

  it.each([
    ["there is no ESLint config", undefined, 2],
    ["the preset is in use", RECOMMENDED_CONFIG, 2],
    ["the rule warns", withEntries(`{ rules: { "${RULE}": "warn" } }`), 1],
    ["it is off for other folders", withEntries(`{ files: ["web/**"], rules: { "${RULE}": "off" } }`), 2],
    ["it is off", withEntries(`{ rules: { "${RULE}": "off" } }`), undefined],
    [
      "it is off for that folder",
      withEntries(`{ files: ["infra/**"], rules: { "${RULE}": "off" } }`),
      undefined,
    ],
    [
      "it is off for that kind",
      withEntries(`{ files: ["**/*.yaml"], rules: { "${RULE}": "off" } }`),
      undefined,
    ],
    ["the folder is ignored", withEntries('{ ignores: ["infra/"] }'), undefined],
    ["the preset is not in use", "export default [{}];", undefined],
  ])("has its severity where %s", async (_, config, severity) => {
    const project = createProject(config ? { "eslint.config.js": config } : {}, { git: false });
    const restore = covering(invariantCheck, ".yaml");
    const coverage = await findCoverage(createLinter({ extraRules: [] }), project.path("infra/a.yaml"));
    restore();
    expect(coverage?.history.find(({ check }) => check === invariantCheck)?.severity).toBe(severity);
  });

  it("blocks what an edit adds, and gives `check` all since the base", async () => {
    const { edit, checkWith } = setUp({
      "eslint.config.js": RECOMMENDED_CONFIG,
      "a.step": "up",
      "b.step": "changed",
    });
    const restore = covering(migrationCheck, ".step");
    const [messageId] = Object.keys(migrationCheck.messages);
    const detect = vi
      .spyOn(migrationCheck, "detect")
      .mockImplementation(({ path: file }, text) =>
        text?.includes("changed")
          ? [{ rule: migrationCheck.rule, path: file, subject: {}, messageId, data: {}, range: [0, 0] }]
          : [],
      );
    const texts = { "a.step": "changed", "b.step": "changed again" };
    const [edited, checked] = [await edit(texts), await checkWith(texts)];
    restore();
    detect.mockRestore();
    expect(edited.found).toEqual(saying("a.step:1 2"));
    expect(checked.found).toEqual(["a.step:1 no-migration-edits", "b.step:1 no-migration-edits"]);
  });
});

it('does not let `check` say "No new findings" of a file that it could not read', () => {
  const project = createProject({ "flow.js": "type A = {| a: 1 |};\n" });
  expect(project.guardlint(["check"]).stdout).toContain("No new findings");
  project.write({ "flow.js": "type A = {| a: 2 |};\n" });
  expect(project.guardlint(["check"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Not everything/),
  });
});
