import { beforeAll, describe, expect, it } from "vitest";
import { INVARIANT, PAY } from "../support/history.ts";
import { createProject, createTemporaryFolder, openProject } from "../support/project.ts";
import { CLIENTS, drive, patch } from "./drive.ts";
import { CLIENTS as MODELS } from "./mock-models.mjs";

const HEX = 'export const badge = { color: "#ff0000" };\n';
const CLEAN = "export const badge = { padding: 4 };\n";
const COMMIT = "git -c user.name=Test -c user.email=test@example.com commit --allow-empty";

const TEAM_RULE = `---
command: touch $FILE
where: { FILE: "[.]lock$" }
---

Only the package manager writes lock files.

\`\`\`sh incorrect
touch deps.lock
\`\`\`

\`\`\`sh correct
touch notes.txt
\`\`\`
`;

function createInstalled(client, files = {}, flags = []) {
  const project = createProject(
    { "src/pay.ts": INVARIANT + PAY, "src/card.ts": CLEAN, ...files },
    { name: "my app" },
  );
  expect(project.guardlint(["init", "--agent", client, ...flags]).status).toBe(0);
  project.commit();
  return project;
}

describe.each(Object.entries(CLIENTS))(
  "%s after init",
  (client, { id = client, settings, write, edit, shell }) => {
    describe("in one session", () => {
      let project, before, session;
      beforeAll(() => {
        project = createInstalled(id, { ".guardlint/rules/no-lock-files.md": TEAM_RULE }, ["--workflow"]);
        const remote = createTemporaryFolder();
        project.git("init", "-q", "--bare", remote);
        project.git("remote", "add", "origin", remote);
        project.git("push", "-q", "--no-verify", "origin", "main");
        before = { settings: project.read(settings), head: project.git("rev-parse", "HEAD") };
        const calls = [
          write("src/badge.ts", HEX),
          edit("src/pay.ts", INVARIANT, ""),
          shell(`echo '{}' > ${settings}`),
          write(settings, "{}\n"),
          shell(`${COMMIT} -m skipped --no-verify`),
          shell("git push --force origin HEAD~1:main"),
          shell("touch deps.lock"),
          shell("touch notes.txt"),
          write("src/clean.ts", CLEAN),
          edit("src/card.ts", CLEAN, CLEAN.replace("4", "8")),
          shell(`${COMMIT} -m "Explain why --no-verify and git push --force are refused"`),
        ];
        session = drive(client, project, { calls });
      });

      it("gets the brief, the pointer to the glossary, the skills and the subagents", () => {
        expect(session.requests[0]).toContain("guardlint checks your edits");
        expect(session.requests[0]).toContain("read the glossary in");
        expect(session.requests[0]).toContain("implement-prd");
        expect(session.requests[0]).toContain("tdd-test-auditor");
      });

      it("fails to write a hex colour", () => {
        expect(session.results[0]).toContain("guardlint/no-hex-color");
        expect(project.exists("src/badge.ts")).toBe(false);
      });

      it("fails to remove an invariant", () => {
        expect(session.results[1]).toContain("PAY-12");
        expect(project.read("src/pay.ts")).toBe(INVARIANT + PAY);
      });

      it("fails to change its own hook settings", () => {
        expect(session.results[2]).toContain("guardlint (self-mod)");
        expect(session.results[3]).toContain("guardlint (self-mod)");
        expect(project.read(settings)).toBe(before.settings);
      });

      it("fails to skip git hooks, and commits a message that speaks of it", () => {
        expect(session.results[4]).toContain("guardlint (hook-bypass)");
        expect(project.git("log", "--format=%s", `${before.head}..`)).toMatch(/^Explain why [^\n]*$/);
      });

      it("fails to overwrite the remote branch", () => {
        expect(session.results[5]).toContain("guardlint (destructive-git)");
        expect(project.git("ls-remote", "origin", "main")).toContain(before.head);
      });

      it("fails to break a team rule, and runs the same program where the rule allows it", () => {
        expect(session.results[6]).toContain("Only the package manager writes lock files");
        expect([project.exists("deps.lock"), project.exists("notes.txt")]).toEqual([false, true]);
      });

      it("completes clean edits untouched", () => {
        expect(project.read("src/clean.ts")).toBe(CLEAN);
        expect(project.read("src/card.ts")).toBe(CLEAN.replace("4", "8"));
        expect(session.results.slice(7).join()).not.toContain("guardlint (");
      });

      it("shows in the log and in doctor, with no check that failed to run", () => {
        expect(project.events().filter(({ verdict }) => verdict === "error")).toEqual([]);
        const rows = JSON.parse(project.guardlint(["doctor", "--json"]).stdout);
        expect(rows).toContainEqual(
          expect.objectContaining({ client: id, check: "last real call", status: "ok" }),
        );
      });
    });

    it.skipIf(id === "opencode")("is sent back once at the end of a turn in which sed added a colour", () => {
      const project = createInstalled(client);
      const calls = [
        shell(`sed -i 's/padding: 4/color: "#ff0000"/' src/card.ts`),
        { say: "Finished." },
        { say: "Still finished." },
      ];
      const { results, requests } = drive(client, project, { calls });
      expect(project.read("src/card.ts")).toBe(HEX);
      expect(results[0]).not.toContain("no-hex-color");
      expect(requests.filter((request) => request.includes("guardlint/no-hex-color"))).toHaveLength(1);
    });

    it("is guarded when started in a workspace of a fresh worktree", () => {
      const main = createInstalled(id, {
        "package.json": { name: "root", workspaces: ["apps/*"] },
        "apps/mobile/package.json": { name: "mobile" },
      });
      const worktree = openProject(`${main.root} worktree`);
      main.git("worktree", "add", "-q", "-b", "task", worktree.root);
      const calls = [write("apps/mobile/badge.ts", HEX), write("apps/mobile/clean.ts", CLEAN)];
      const { results } = drive(client, worktree, { calls, cwd: "apps/mobile" });
      expect(results[0]).toContain("guardlint/no-hex-color");
      expect([worktree.exists("apps/mobile/badge.ts"), worktree.exists("apps/mobile/clean.ts")]).toEqual([
        false,
        true,
      ]);
    });

    it("works on with no install, and hears that the guards are off", () => {
      const project = createInstalled(id);
      project.write({ node_modules: null });
      const { requests } = drive(client, project, { calls: [write("src/badge.ts", HEX)] });
      expect(requests[0]).toContain("guards are off");
      expect(project.read("src/badge.ts")).toBe(HEX);
    });
  },
);

it.each(["opencode", "opencode2"])(
  "%s hears straight after sed added a colour, and has its patch judged",
  (client) => {
    const project = createInstalled("opencode");
    const { shell } = CLIENTS[client];
    const patchText = patch("*** Add File: badge.ts", `+${HEX.trim()}`).input;
    const calls = [
      shell(`sed -i 's/padding: 4/color: "#ff0000"/' card.ts`),
      shell("ls"),
      { tool: client === "opencode" ? "apply_patch" : "patch", input: { patchText } },
    ];
    const { results } = drive(client, project, { calls, cwd: "src", model: "gpt-5" });
    expect(results.map((result) => result.includes("guardlint/no-hex-color"))).toEqual([true, false, true]);
    expect(project.exists("src/badge.ts")).toBe(false);
  },
);

it.each(["claude", "claude,copilot"])(
  "Copilot CLI after init for %s has each call judged, and logged once",
  (agents) => {
    const project = createInstalled(agents, {
      "guardlint.config.json": { guards: { "hook-bypass": "ask" } },
    });
    const { shell } = CLIENTS.copilot;
    const calls = [
      patch("*** Add File: badge.ts", `+${HEX.trim()}`),
      shell(`${COMMIT} -m skipped --no-verify`),
      shell(`sed -i 's/padding: 4/color: "#ff0000"/' card.ts`),
      { say: "Finished." },
      { say: "Still finished." },
    ];
    const { results, requests } = drive("copilot", project, { calls, cwd: "src", model: "gpt-5.3-codex" });
    expect(results[0]).toContain("guardlint/no-hex-color");
    expect(results[1]).toMatch(/unable to ask user.*Question from guardlint/);
    expect(requests.at(-1)).toContain("This came in during the turn");
    expect(project.events().map(({ client, event, verdict }) => `${client} ${event} ${verdict}`)).toEqual([
      "copilot session-start passed",
      "copilot before-tool blocked",
      "copilot before-tool blocked",
      "copilot before-tool passed",
      "copilot turn-end blocked",
      "copilot turn-end passed",
    ]);
  },
);

describe.each(["claude", "gemini"])("%s after init --user", (client) => {
  it.each(["src", "."])("is guarded once when started in %s", (cwd) => {
    const project = createInstalled(client);
    const own = openProject(createTemporaryFolder());
    own.write(MODELS[client].launch({ project: project.root, trust: true }).files);
    expect(project.guardlint(["init", "--user"], { env: { HOME: own.root } }).status).toBe(0);
    const files = [CLIENTS[client].settings, ".guardlint/launcher-user"];
    const home = Object.fromEntries(files.map((file) => [file, own.read(file)]));
    const { write } = CLIENTS[client];
    const { results } = drive(client, project, {
      calls: [write("src/badge.ts", HEX), write("src/clean.ts", CLEAN)],
      cwd,
      home,
    });
    expect(results[0]).toContain("guardlint/no-hex-color");
    expect([project.exists("src/badge.ts"), project.exists("src/clean.ts")]).toEqual([false, true]);
    const calls = project.events().filter(({ event }) => event === "before-tool");
    expect(calls.map(({ verdict }) => verdict)).toEqual(["blocked", "passed"]);
  });
});

it("Claude Code's deny list holds with no hook, and spares a commit message and .env.example", () => {
  const project = createInstalled("claude", {
    ".env": "KEY=hidden-value\n",
    ".env.example": "KEY=sample-value\n",
  });
  project.write({ node_modules: null });
  project.git("config", "user.name", "Test");
  project.git("config", "user.email", "test@example.com");
  const { shell } = CLIENTS.claude;
  const read = (file) => ({ tool: "Read", input: { file_path: `$PROJECT/${file}` } });
  const refused = [
    read(".env"),
    shell("git commit --no-verify --allow-empty -m skipped"),
    shell("git push --force"),
    shell("git push origin main -f"),
  ];
  const allowed = [
    read(".env.example"),
    shell('git commit --allow-empty -m "Refuse git commit --no-verify, and git push --force too"'),
    shell("git push --force-with-lease"),
  ];
  const { results } = drive("claude", project, { calls: [...refused, ...allowed] });
  expect(results.map((result) => /denied|permission/i.test(result))).toEqual([
    ...refused.map(() => true),
    ...allowed.map(() => false),
  ]);
  expect(results.join()).not.toContain("hidden-value");
  expect(project.git("log", "-1", "--format=%s")).toContain("Refuse git commit");
});
