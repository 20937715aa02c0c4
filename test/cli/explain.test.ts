import { expect, test } from "vitest";
import { createProject } from "../support/project.ts";

const project = createProject({ "src/app.ts": "" });
const explain = (args, options) =>
  project.guardlint(["explain", ...args], { env: { GUARDLINT_NO_WORKER: "1" }, ...options });

test("shows how a command was read and why it is blocked, and neither runs nor logs it", () => {
  const { status, stdout } = explain([
    'cd src && mv app.ts "$NAME" && echo hi > a.txt && HUSKY=0 git commit -m "a b"',
  ]);
  expect(stdout).toMatchInlineSnapshot(`
    "run     cd src
    run     mv app.ts …                  in src
    delete  src/app.ts
    run     echo hi                      in src
    write   src/a.txt                    text known
    run     HUSKY=0 git commit -m "a b"  in src

    blocked (hook-bypass): Setting \`HUSKY\` skips the checks that this repository runs on \`git commit\`. Let the hooks run, and fix what they report. If a hook itself is broken, tell the person.
    "
  `);
  expect(status).toBe(1);
  expect(project.git("status", "--porcelain")).toBe("");
  expect(project.events()).toEqual([]);
});

test("exits 0 for a command that passes, also from a sub-folder", () => {
  expect(explain(["cat ../lefthook.yml"], { cwd: "src" })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("passed: no guard objects."),
  });
});

test("--json gives the verdict, the actions and each ruling", () => {
  expect(JSON.parse(explain(["rm lefthook.yml", "--json"]).stdout)).toEqual({
    verdict: "blocked",
    actions: [
      { kind: "exec", program: "rm", args: ["lefthook.yml"], env: {}, cwd: project.root },
      { kind: "delete", via: "shell", path: project.path("lefthook.yml") },
    ],
    rulings: [
      {
        guard: "self-mod",
        outcome: "blocked",
        path: project.path("lefthook.yml"),
        message: expect.any(String),
      },
    ],
  });
});

test("lints literal content, as the hook does", () => {
  const command = `cat > src/card.tsx <<'EOF'\nexport const style = { color: "#ff0000" };\nEOF`;
  expect(explain([command]).stdout).toMatch(/blocked \(lint\):.*#ff0000/s);
  expect(project.hookShell(command, { env: { GUARDLINT_NO_WORKER: "1" } }).status).toBe(2);
});

test("follows a guard's mode", () => {
  const lenient = createProject({ "guardlint.config.json": { guards: { "destructive-git": "warn" } } });
  const { status, stdout } = lenient.guardlint(["explain", "git push --force"]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("warned (destructive-git)")]);
});

test("a command that is not in quotes is wrong use", () => {
  expect(explain(["git", "status"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("too many arguments"),
  });
});
