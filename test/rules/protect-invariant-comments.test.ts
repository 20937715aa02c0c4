import { describe, expect, it, vi } from "vitest";
import { runInLintScope } from "../../src/project/scope.ts";
import { diskView, withPendingWrites } from "../../src/project/view.ts";
import { countGitProcesses, INVARIANT, PAY } from "../support/history.ts";
import { lintWithRule, readCases } from "../support/lint.ts";
import {
  createProject,
  createTemporaryFolder,
  openProject,
  RECOMMENDED_CONFIG,
  TOOLS,
} from "../support/project.ts";

const lint = (project, file, code) => lintWithRule(project, "protect-invariant-comments", file, code);
const ids = (...args) => lint(...args).map(({ messageId }) => messageId);

function createBranch(files = { "src/a.ts": INVARIANT + PAY }) {
  const project = createProject(files);
  project.git("switch", "-qc", "feature");
  return project;
}

describe("the recorded cases", () => {
  const cases = readCases("rules.jsonl").filter(({ rule }) => rule === "invariant");
  const project = createProject();
  it.each(cases)("$why", ({ filename, before, code, expect: count }) => {
    project.commit({ [filename]: before });
    expect(ids(project, filename, code)).toEqual(Array(count).fill(expect.stringMatching(/^re/)));
  });
});

describe("in one file", () => {
  const wrapped = "// INVARIANT(PAY-12): never charge before\n// the order row is committed\n";
  const project = createBranch({
    "src/a.ts": `import "x";\n\n${wrapped}${PAY}`,
    "src/twice.ts": INVARIANT + PAY + INVARIANT,
  });

  it.each([
    ["removed", `import "x";\n${PAY}`, [2, 1, 2, 35]],
    ["removed", "", [1, 1, 1, 1]],
    ["reworded", `// INVARIANT(PAY-12): never charge before\n${PAY}`, [1, 4, 1, 42]],
    ["reworded", wrapped.replace("committed", "committed, mostly") + PAY, [1, 4, 2, 38]],
    ["reticketed", INVARIANT.replace("12", "13") + PAY, [1, 4, 1, 69]],
  ])("reports %s, quoting the lost text", (messageId, code, [line, column, endLine, endColumn]) => {
    const message = expect.stringContaining(
      '"INVARIANT(PAY-12): never charge before the order row is committed"',
    );
    expect(lint(project, "src/a.ts", code)).toMatchObject([
      { messageId, message, line, column, endLine, endColumn },
    ]);
  });

  it("counts copies", () => {
    expect(ids(project, "src/twice.ts", INVARIANT + PAY)).toEqual(["removed"]);
    expect(ids(project, "src/twice.ts", PAY)).toEqual(["removed", "removed"]);
  });
});

describe("across files", () => {
  it("accepts a move to an untracked file, and sees it undone", () => {
    const project = createBranch();
    expect(ids(project, "src/a.ts", PAY)).toEqual(["removed"]);
    project.write({ "lib/새 파일.js": `/** ${INVARIANT.slice(3)} */` });
    expect(ids(project, "src/a.ts", PAY)).toEqual([]);
    project.write({ lib: null });
    expect(ids(project, "src/a.ts", PAY)).toEqual(["removed"]);
  });

  it("takes no string, document, ignored file, nested worktree or old copy for its new place", () => {
    const project = createBranch({
      "src/a.ts": INVARIANT + PAY,
      "src/old.ts": INVARIANT,
      ".gitignore": "node_modules\ndist\n",
    });
    project.write({ "src/b.ts": `\`${INVARIANT}\``, "notes.md": INVARIANT, "dist/a.js": INVARIANT });
    project.git("worktree", "add", "-q", ".claude/worktrees/task", "main");
    expect(ids(project, "src/a.ts", PAY)).toEqual(["removed"]);
  });

  it("sees the other files of a patch that is not written yet", () => {
    const project = createBranch();
    const patched = (text) => {
      const pending = new Map([[project.path("src/b.ts"), text]]);
      return runInLintScope({ pending, view: withPendingWrites(diskView, pending) }, () =>
        ids(project, "src/a.ts", PAY),
      );
    };
    expect(patched(INVARIANT)).toEqual([]);
    project.write({ "src/b.ts": INVARIANT });
    expect(patched(null)).toEqual(["removed"]);
  });

  it("follows a renamed file", () => {
    const project = createBranch();
    project.write({ "src/a.ts": null, "lib/pay.ts": INVARIANT + PAY });
    expect(ids(project, "lib/pay.ts")).toEqual([]);
    project.commit({ "lib/pay.ts": PAY, "lib/other.ts": "export const other = 1;\n" });
    expect(ids(project, "lib/pay.ts")).toEqual(["removed"]);
    expect(ids(project, "lib/other.ts")).toEqual([]);
  });

  it("starts as many git processes for thirty damaged files as for three", async () => {
    const count = (size) => {
      const names = Array.from({ length: size }, (_, index) => `src/${index}.js`);
      const project = createBranch(
        Object.fromEntries(names.map((name) => [name, `// INVARIANT(A): ${name}\n`])),
      );
      project.commit(Object.fromEntries(names.map((name) => [name, ""])));
      return countGitProcesses(() => expect(names.flatMap((name) => ids(project, name))).toHaveLength(size));
    };
    expect(await count(30)).toBe(await count(3));
  });
});

describe("in each state of git", () => {
  it("does not blame a merge for what the other side removed", () => {
    const project = createBranch({ "src/a.ts": INVARIANT + PAY, "src/b.ts": "// INVARIANT(B): ours\n" });
    project.commit({ "src/a.ts": PAY });
    project.git("switch", "-q", "main");
    project.git("merge", "--no-commit", "--no-ff", "feature");
    expect(ids(project, "src/a.ts")).toEqual([]);
    expect(ids(project, "src/b.ts", "")).toEqual(["removed"]);
  });

  it("sees, in a long-lived process, an invariant that arrives in another file and leaves it again", () => {
    const other = "// INVARIANT(B): ours\n";
    const project = createBranch({ "a.ts": INVARIANT, "b.ts": other });
    project.write({ "a.ts": "" });
    expect(ids(project, "a.ts")).toEqual(["removed"]);
    project.write({ "c.ts": INVARIANT });
    expect(ids(project, "a.ts")).toEqual([]);
    project.write({ "b.ts": "", "d.ts": other });
    expect(ids(project, "b.ts")).toEqual([]);
    project.write({ "c.ts": "" });
    expect(ids(project, "a.ts")).toEqual(["removed"]);
  });

  it("takes a new base for a new run, in which the other files are read again", () => {
    const project = createBranch({ "a.ts": INVARIANT, "b.ts": "// INVARIANT(B): ours\n" });
    expect(ids(project, "a.ts", "")).toEqual(["removed"]);
    project.commit({ "b.ts": "", "c.ts": "// INVARIANT(B): ours\n" });
    expect(ids(project, "b.ts")).toEqual([]);
  });

  it("is not blinded by the pathspec settings that a hook inherits", () => {
    const project = createBranch();
    vi.stubEnv("GIT_LITERAL_PATHSPECS", "1");
    expect(ids(project, "src/a.ts", PAY)).toEqual(["removed"]);
    vi.unstubAllEnvs();
  });

  it("is quiet outside git and before the first commit", () => {
    const project = createProject({ "a.ts": INVARIANT }, { git: false });
    expect(ids(project, "a.ts", "")).toEqual([]);
    project.git("init", "-q");
    expect(ids(project, "a.ts", "")).toEqual([]);
  });

  it("says that it could not check against a bad base", () => {
    const messages = runInLintScope({ base: "nope" }, () => lint(createBranch(), "src/a.ts"));
    expect(messages).toMatchObject([
      { messageId: "couldNotCheck", message: expect.stringContaining('"nope"') },
    ]);
  });

  it("says once that a shallow clone lacks the base", () => {
    const project = createBranch();
    project.commit({ "src/a.ts": PAY, "src/b.ts": "" });
    const clone = openProject(createTemporaryFolder());
    clone.git("clone", "-q", "--depth=1", `file://${project.root}`, ".");
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    expect([...ids(clone, "src/a.ts"), ...ids(clone, "src/b.ts")]).toEqual([]);
    expect(warn.mock.calls).toEqual([[expect.stringContaining("shallow clone")]]);
    warn.mockRestore();
  });
});

it("fails real ESLint and oxlint on a committed removal, from a sub-folder", () => {
  const project = createBranch({
    "src/a.ts": INVARIANT + PAY,
    "eslint.config.js": RECOMMENDED_CONFIG,
    ".oxlintrc.json": {
      jsPlugins: ["guardlint"],
      rules: { "guardlint/protect-invariant-comments": "error" },
    },
  });
  project.commit({ "src/a.ts": PAY });
  const failure = { status: 1, stdout: expect.stringContaining("INVARIANT(PAY-12)") };
  expect(project.eslint(["--max-warnings", "0"], { cwd: "src" })).toMatchObject(failure);
  expect(project.run(`${TOOLS}/.bin/oxlint`, ["src"])).toMatchObject(failure);
});
