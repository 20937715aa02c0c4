import { expect, it } from "vitest";
import { DEFAULT_GLOSSARY, STARTER_GLOSSARY } from "../../src/project/paths/glossary.ts";
import { runHere } from "../support/command.ts";
import { createProject } from "../support/project.ts";

const naming = (glossary, files = "**") => `import guardlint from "guardlint";
export default [
  ...guardlint.configs.recommended,
  { files: ["${files}"], rules: { "guardlint/no-banned-terms": ["error", { glossary: "${glossary}" }] } },
];`;

it("creates the glossary from a sub-folder, after which the term is a finding", async () => {
  const project = createProject({ "src/A.tsx": "export const A = () => <p>대기열이 길어요</p>;\n" });
  const args = ["glossary", "add", "대기열", "--use", "얼리 액세스", "--reason", "a | b"];
  expect(await runHere(project, args, { cwd: "src" })).toEqual({
    status: 0,
    stdout: `Banned "대기열" in ../${DEFAULT_GLOSSARY}.\n`,
    stderr: "",
  });
  const text = `${STARTER_GLOSSARY}| 대기열 | 얼리 액세스 | a \\| b |\n`;
  expect(project.read(DEFAULT_GLOSSARY)).toBe(text);
  expect(await runHere(project, ["file", "src/A.tsx"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Write "얼리 액세스" instead. Reason: a | b'),
  });

  expect(await runHere(project, args)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("already banned"),
  });
  expect(project.read(DEFAULT_GLOSSARY)).toBe(text);
});

it("writes to the glossary that the config names for some files, which until then is an error but no block", async () => {
  const project = createProject({
    "eslint.config.js": naming("docs/용어 집.md", "app/screens/**"),
    "app/screens/A.tsx": "export {};\n",
  });
  expect(await runHere(project, ["file", "app/screens/A.tsx"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("docs/용어 집.md was not found"),
  });
  const hook = project.hookWrite("app/screens/B.tsx", "export {};\n", { env: { GUARDLINT_NO_WORKER: "1" } });
  expect(hook.status).toBe(0);
  expect(project.events()).toEqual([expect.objectContaining({ guard: "lint", verdict: "error" })]);

  expect((await runHere(project, ["glossary", "add", "waitlist"])).stdout).toBe(
    'Banned "waitlist" in docs/용어 집.md.\n',
  );
  expect(project.exists(DEFAULT_GLOSSARY)).toBe(false);
});

it("does not guess between the glossaries of two packages", async () => {
  const files = ["a", "b"].flatMap((name) => [
    [`apps/${name}/package.json`, { type: "module" }],
    [`apps/${name}/eslint.config.js`, naming("terms.md")],
  ]);
  const project = createProject(Object.fromEntries(files));
  expect(await runHere(project, ["glossary", "add", "waitlist"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("apps/a/terms.md, apps/b/terms.md"),
  });
  expect((await runHere(project, ["glossary", "add", "waitlist"], { cwd: "apps/b" })).status).toBe(0);
  expect(project.read("apps/b/terms.md")).toContain("| waitlist |");
});

it("loses no row when several run at once", async () => {
  const project = createProject();
  const terms = ["alpha", "beta", "gamma"];
  const results = await Promise.all(terms.map((term) => project.start(["glossary", "add", term]).done));
  expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
  const rows = project.read(DEFAULT_GLOSSARY).slice(STARTER_GLOSSARY.length).trim().split("\n");
  expect(rows.sort()).toEqual(terms.map((term) => `| ${term} |  |  |`));
});
