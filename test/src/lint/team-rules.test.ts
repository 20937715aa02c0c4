import { beforeEach, describe, expect, it } from "vitest";
import { check, checkPushed } from "../../support/check.ts";
import { allowed, blocked, HEX, startAgent } from "../../support/edits.ts";
import { createProject, openProject, RECOMMENDED_CONFIG } from "../../support/project.ts";
import { ruleFile } from "../analysis/team-rules/support.ts";

const MEMO = "export const total = useMemo(() => 1, []);\n";
const at = (id) => `.guardlint/rules/${id}.md`;
const noMemo = (more = "") => ruleFile(`code: useMemo($$$)${more}`, MEMO, "f();", "No useMemo.");
const RULES = {
  [at("no-memo")]: noMemo(),
  [at("no-latest")]: ruleFile("text: ':latest'", "a:latest", "a:1", "Pin the tag."),
  [at("no-eval")]: ruleFile("code: eval($_)\nlevel: ask", "eval(a);", "f();", "Is eval needed?"),
};
const withEntries = (entries) => RECOMMENDED_CONFIG.replace("];", `, ...${JSON.stringify(entries)}];`);

describe("check", () => {
  it.each([
    ["the preset", { "eslint.config.js": RECOMMENDED_CONFIG }],
    ["no config", {}],
    ["a config without the preset", { "eslint.config.js": 'export default [{ rules: { "no-var": 2 } }];' }],
  ])("counts only new findings, also where the rule is new, with %s", async (_, config) => {
    const project = createProject({ ...config, "src/old.ts": MEMO, "old.yml": "a: b:latest\n" });
    project.git("checkout", "-qb", "work");
    project.write({
      ...RULES,
      "src/old.ts": `// moved\n${MEMO}`,
      "old.yml": "# moved\na: b:latest\n",
      "src/a.ts": `let a: number;\n${MEMO.replace("total", "sum")}`,
      "src/b.js": `// eslint-disable-next-line team/no-memo\nuseMemo(a);\n\neval(b);\n`,
      Dockerfile: "\uFEFF# image\r\nFROM node:latest\r\n",
      "docs/a.md": "Use `redis:latest`.\n",
      "db/a.sql": "select ':latest';\n",
      "logo.png": "\0:latest",
    });
    const report = await check(project);
    expect(report.found.toSorted()).toEqual([
      "Dockerfile:2 team/no-latest",
      "db/a.sql:1 team/no-latest",
      "docs/a.md:1 team/no-latest",
      "src/a.ts:2 team/no-memo",
      "src/b.js:1 team/no-memo",
      "src/b.js:4 team/no-eval",
    ]);
    expect(report.results.at(-1)).toMatchObject({ errorCount: 0, warningCount: 2 });
    expect(report.failures).toEqual([]);

    const commit = project.commit();
    project.write({ ".guardlint": null });
    const pushed = await checkPushed(project, `refs/heads/work ${commit} refs/heads/work ${"0".repeat(40)}`);
    expect(pushed.found).toEqual(report.found);
    expect((await check(project, { subject: { kind: "index" } })).found).toEqual(report.found);
  });

  it("honours `off` and `ignores`, also for files that ESLint does not lint", async () => {
    const off = { "team/no-memo": "off", "team/no-latest": "off", "team/no-eval": "off" };
    const project = createProject({
      ...RULES,
      [at("no-todo")]: ruleFile("text: TODO\nfiles: docs/**", ["file=docs/a", "TODO"], ["file=docs/a", "a"]),
      [at("no-tab")]: ruleFile("text: '\\t'", "\ta", "a"),
      "eslint.config.js": withEntries([{ files: ["old/**", "**/*.yml"], rules: off }, { ignores: ["docs"] }]),
    });
    project.write({
      "old/a.ts": `${MEMO}eval(a);`,
      "old/Dockerfile": "FROM a:latest",
      "a.yml": "a: - b:latest\n\t",
      "docs/a.ts": `${MEMO}// TODO`,
      "docs/a.md": "a:latest\nTODO",
    });
    expect((await check(project)).found).toEqual(["a.yml:2 team/no-tab", "docs/a.md:2 team/no-todo"]);
  });

  it("lets an old finding's arguments change, but not a finding take its place elsewhere", async () => {
    const project = createProject({ ...RULES, "a.ts": MEMO, "b.ts": "function a() {\n  useMemo(a);\n}\n" });
    project.write({ "a.ts": MEMO.replace("1", "2"), "b.ts": "function b() {\n  useMemo(b);\n}\n" });
    expect((await check(project)).found).toEqual(["b.ts:2 team/no-memo"]);
  });

  it("uses a fresh worktree's own rules under a config that names its folder", async () => {
    const config =
      'import { teamRules } from "guardlint";\nexport default [teamRules(import.meta.dirname)].flat();';
    const project = createProject({ ...RULES, "eslint.config.js": config });
    project.git("worktree", "add", "-q", "../fresh");
    const fresh = openProject(project.path("../fresh"));
    fresh.write({ [at("again")]: noMemo(), "a.js": MEMO });
    const { stdout, stderr } = fresh.guardlint(["check"]);
    expect(stdout.match(/team.[\w-]+/g), stderr).toEqual(["team/again", "team/no-memo"]);
  });

  it("judges `create` and `with` rules", async () => {
    const project = createProject({
      [at("no-js")]: ruleFile("create: src/*.js\nlevel: ask", "src/a.js", "src/a.ts"),
      [at("changeset")]: ruleFile("changes: src/**\nwith: .changeset/*.md", "src/a.ts", "docs/a.md"),
      "src/old.js": "",
    });
    project.write({ "src/old.js": "a;", "src/young.js": "b;" });
    const { found, results } = await check(project);
    expect(found).toEqual(["src/old.js:1 team/changeset", "src/young.js:1 team/no-js"]);
    expect(results.map(({ errorCount }) => errorCount)).toEqual([1, 0]);
    project.write({ ".changeset/a.md": "A change" });
    expect((await check(project)).found).toEqual(["src/young.js:1 team/no-js"]);
  });

  it("fails on a rule that is off, and warns of one that is altered or removed", async () => {
    const project = createProject({ ...RULES, [at("typo")]: noMemo("\nlevl: warn") });
    project.write({
      [at("no-memo")]: noMemo().replace("code: useMemo", "code: useRef"),
      [at("no-latest")]: RULES[at("no-latest")].replaceAll("\n", "\r\n"),
      [at("no-eval")]: null,
    });
    const { status, stdout } = project.guardlint(["check"]);
    expect(status).toBe(1);
    expect(stdout.split("\n").slice(0, 5)).toEqual([
      expect.stringMatching(/no-eval.md:1:1: warning: This change removes the rule team.no-eval/),
      expect.stringMatching(/no-memo.md:7:1: .*misses this incorrect example.*broken-team-rule/),
      expect.stringMatching(/no-memo.md:1:1: warning: This change alters the rule team.no-memo/),
      expect.stringMatching(/typo.md:3:1: .*levl/),
      "",
    ]);
  });

  it("lets a rule's examples break guardlint's own rules", async () => {
    const project = createProject({
      "eslint.config.js": RECOMMENDED_CONFIG.replace(
        "];",
        ', { files: ["**/*.md"], processor: { preprocess: (text) => [{ text: text.match(/^export.*/m)[0], filename: "0.ts" }], postprocess: (all) => all.flat() } }];',
      ),
    });
    project.write({ [at("no-red")]: ruleFile("text: ff0000", HEX, "a"), "guide.md": HEX });
    expect((await check(project)).found).toEqual(["guide.md:1 no-hex-color", "guide.md:1 team/no-red"]);
    expect(project.eslint([".guardlint", "--no-error-on-unmatched-pattern"])).toMatchObject({ status: 0 });
  });

  it("fails where a regular expression runs out of time", async () => {
    const project = createProject({ [at("slow")]: ruleFile("text: '^(a+)+$'", "aa", "b") });
    project.write({ "a.txt": `${"a".repeat(60)}b` });
    expect((await check(project)).failures).toEqual([expect.stringContaining("slow.md was stopped")]);
  });
});

describe("the hook", () => {
  const project = createProject({
    ...RULES,
    "eslint.config.js": RECOMMENDED_CONFIG,
    ".gitignore": "node_modules\n*.log\n",
    "src/old.ts": MEMO,
  });
  const agent = startAgent(project, { env: { GUARDLINT_NO_WORKER: "0" } });
  beforeEach(() => {
    project.git("reset", "-q", "--hard");
    project.git("clean", "-qfd");
    project.write({ ".git/guardlint/sessions": null });
  });

  it("blocks a new finding in any text file, and a comment that silences one", () => {
    expect(agent.write("src/a.ts", "useMemo(f);")).toMatchObject(
      blocked("a.ts:1:1: No useMemo. (team/no-memo)"),
    );
    expect(agent.write("Dockerfile", "FROM a:latest")).toMatchObject(blocked("Dockerfile:1:7: Pin the tag."));
    expect(agent.write("pull.log", "a:latest")).toMatchObject(allowed);
    expect(agent.write("src/old.ts", `// eslint-disable-next-line team/no-memo\n${MEMO}`)).toMatchObject(
      blocked("silences team/no-memo"),
    );
    agent.script(() => project.write({ "ci.yml": "image: a:latest" }));
    expect(agent.stop()).toMatchObject(blocked("ci.yml:1:9"));
  });

  it("asks at the level `ask`, and holds against the agent only what was not allowed", () => {
    const answer = JSON.parse(agent.write("src/a.ts", "eval(a);").stdout).hookSpecificOutput;
    expect(answer.permissionDecision).toBe("ask");
    expect(project.events().at(-1)).toMatchObject({ rule: "team/no-eval" });
    // The person refuses this one.
    agent.send({
      tool_name: "Write",
      tool_input: { file_path: project.path("src/b.ts"), content: "eval(b);" },
    });
    agent.script(() => project.write({ "src/c.ts": "eval(c);" }));
    const { status, stderr } = agent.stop();
    expect([status, stderr.match(/src\/\w.ts/g)]).toEqual([2, ["src/c.ts"]]);
  });

  it("follows an edited, a removed and an added rule at once", () => {
    const write = () => project.hookWrite("src/a.ts", "useMemo(f);", { env: { GUARDLINT_NO_WORKER: "0" } });
    expect(write().status).toBe(2);
    project.write({ [at("no-memo")]: noMemo("\nlevel: warn") });
    expect(write()).toMatchObject({ status: 0, stdout: expect.stringContaining("warning: No useMemo") });
    project.write({ ".guardlint": null });
    expect(write()).toMatchObject({ status: 0, stdout: "" });
    project.write({ [at("again")]: noMemo() });
    expect(write()).toMatchObject(blocked("team/again"));
  });

  it("gives `file` the same findings, and fixes them", () => {
    project.write({
      [at("no-log")]: ruleFile("code: console.log($A)\nfix: log($A)", "console.log(a);", "log(a);"),
      "src/a.ts": "console.log(a);\n",
      "src/a.yml": "a:latest",
      "src/a.png": Uint8Array.of(0xff, 0),
      "eslint-suppressions.json": { "src/old.ts": { "team/no-memo": { count: 1 } } },
    });
    expect(project.guardlint(["file", "src", ".guardlint", "--fix"])).toMatchObject({
      status: 1,
      stdout: "src/a.yml:1:2: Pin the tag. (team/no-latest)\n",
    });
    expect(project.read("src/a.ts")).toBe("log(a);\n");
  });
});
