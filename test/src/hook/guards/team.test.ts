import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { approve } from "../../../../src/analysis/approve.ts";
import { readTeamRules } from "../../../../src/analysis/team-rules/load.ts";
import { selfModGuard } from "../../../../src/hook/guards/self-mod.ts";
import { teamGuard } from "../../../../src/hook/guards/team.ts";
import { requireRepository } from "../../../../src/platform/git/repository.ts";
import { runRules } from "../../../../src/workflow/team-rules/run.ts";
import { ruleFile } from "../../analysis/team-rules/support.ts";
import { createHook } from "../support.ts";

function createTeam(rules, files = {}) {
  const ruleFiles = Object.entries(rules).map(([id, parts]) => [
    `.guardlint/rules/${id}.md`,
    ruleFile(...parts),
  ]);
  const hook = createHook([selfModGuard, teamGuard], {
    "package.json": { scripts: { typecheck: "tsc", codegen: "echo a > gen/api.ts" } },
    "src/a.ts": "export const a = 1;\n",
    ...Object.fromEntries(ruleFiles),
    ...files,
  });
  const shell = (command, client = "claude") => hook.send(client, "before-tool", { tool_input: { command } });
  return {
    ...hook,
    shell,
    tool: (tool_name, tool_input) => hook.send("claude", "before-tool", { tool_name, tool_input }),
    /** Expects the first commands to be blocked, and the others to pass. */
    async expectBlocks(blocked, passed = []) {
      const found = [];
      for (const command of [...blocked, ...passed])
        if ((await shell(command)).exitCode === 2) found.push(command);
      expect(found).toEqual(blocked);
    },
    /** One turn that writes these files. Returns what sends the agent back. */
    async turn(changes, fields) {
      await shell("./work");
      hook.write(changes);
      const { stdout, stderr } = await hook.send("claude", "turn-end", fields);
      return stderr ?? stdout?.reason;
    },
    run: () =>
      runRules(
        requireRepository(hook.root),
        readTeamRules(hook.root).rules.filter(({ kind }) => kind === "run"),
        { say() {}, relay() {} },
      ),
  };
}

describe("rules about one call", () => {
  const team = createTeam(
    {
      pnpm: ["command: npm install\nsource: AGENTS.md", "npm i", "pnpm i", "Use pnpm."],
      deploy: ["command: deploy\nlevel: ask", "deploy", "ls"],
      slow: ["command: e2e\nlevel: warn", "e2e", "ls"],
      main: ["command: git commit\nbranch: main", ["branch=main", "git commit"], ["branch=a", "git commit"]],
      legacy: ["create: [legacy/**, '**/*.js']", "legacy/b.ts", "src/b.ts"],
      gen: ["edit: gen/**", "gen/api.ts", "src/a.ts"],
      private: ["read: private/**", "private/a.txt", "src/a.ts"],
    },
    { "legacy/a.ts": "", "gen/api.ts": "a\n", "private/a.txt": "a\n", "lib/x.ts": "" },
  );

  it.each(["claude", "codex", "gemini", "cursor"])(
    "blocks in %s with the id, the message and the source",
    async (client) => {
      expect(JSON.stringify(await team.shell("npm i", client))).toContain(
        "team/pnpm: Use pnpm. (from AGENTS.md)",
      );
      expect(team.events().at(-1)).toMatchObject({ verdict: "blocked", guard: "team", rule: "team/pnpm" });
    },
  );

  it("asks and warns, and blocks where nobody can be asked", async () => {
    expect((await team.shell("deploy")).stdout.hookSpecificOutput.permissionDecision).toBe("ask");
    expect(await team.shell("deploy", "codex")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("ask them"),
    });
    expect((await team.shell("e2e")).stdout.hookSpecificOutput.additionalContext).toContain("team/slow");
  });

  it("follows the branch and the repository that a command switches to", () =>
    team.expectBlocks(
      ["git commit -m a"],
      ["git switch -c a && git commit -m a", "cd .. && git commit -m a"],
    ));

  it("stops new files, and leaves those that exist editable", () =>
    team.expectBlocks(
      ["touch legacy/b.ts", "cp lib/x.ts legacy/", "git mv src/a.ts src/a.js", "cp -r lib legacy/lib"],
      ["echo a >> legacy/a.ts", "rm legacy/a.ts", "echo 1 > t.js && node t.js; rm t.js", "echo 1 > ../t.js"],
    ));

  it("stops the agent's own edits, and not a generator's", () =>
    team.expectBlocks(
      [
        "sed -i s/a/b/ gen/api.ts",
        "echo a > gen/b.ts",
        "rm -r gen",
        "git rm gen/api.ts",
        "mv gen/api.ts src/",
      ],
      [
        "npm run codegen",
        "npx openapi > gen/api.ts",
        "git restore gen",
        "prettier -w gen/api.ts",
        "rm -f gen/none",
      ],
    ));

  it("stops a read that reaches the agent", async () => {
    await team.expectBlocks(
      ["cat private/a.txt", "grep -r a private", "cp private/a.txt b && cat b"],
      ["ls private", "grep -r a .", "wc -l private/a.txt"],
    );
    expect((await team.tool("Read", { file_path: team.path("private/a.txt") })).stderr).toContain(
      "team/private",
    );
  });

  it("judges the edit tools", async () => {
    const write = (file) => team.tool("Write", { file_path: team.path(file), content: "b" });
    expect((await write("gen/api.ts")).stderr).toContain("team/gen: gen/api.ts");
    expect((await write("legacy/b.ts")).stderr).toContain("team/legacy");
    expect((await write("legacy/a.ts")).exitCode).toBe(0);
  });

  it("finds a new file that a program made, at the end of the turn", async () => {
    expect(await team.turn({ "legacy/made.ts": "a", "legacy/a.ts": "b" })).toContain("legacy/made.ts is new");
  });
});

describe("the kept rules", () => {
  it("follow each change to a file, and survive damage", async () => {
    const team = createTeam({ a: ["command: npm", "npm", "ls"] });
    await team.expectBlocks(["npm i"], ["yarn"]);
    team.write({ ".guardlint/rules/a.md": ruleFile("command: yarn", "yarn", "ls") });
    await team.expectBlocks(["yarn"], ["npm i"]);
    team.write({ ".git/guardlint/team-rules.json": "{" });
    await team.expectBlocks(["yarn"]);
    fs.rmSync(team.path(".guardlint/rules/a.md"));
    await team.expectBlocks([], ["yarn"]);
  });

  it("are in the brief, with the line and the cause of each that is off", async () => {
    const team = createTeam({
      good: ["command: npm", "npm", "ls"],
      typo: ["comand: npm", "npm", "ls"],
      wrong: ["edit: a/**", "b/a.ts", "c.ts"],
    });
    const { stdout } = await team.send("claude", "session-start");
    for (const text of [stdout.systemMessage, stdout.hookSpecificOutput.additionalContext]) {
      expect(text).toContain(".guardlint/rules/typo.md:2: `comand` is an unknown key");
      expect(text).toContain(".guardlint/rules/wrong.md:8: The rule misses");
    }
    expect(stdout.hookSpecificOutput.additionalContext).toContain(".guardlint/rules: good.");
    await team.expectBlocks(["npm i"], ["touch a/b.ts"]);
  });
});

describe("a `with` rule", () => {
  const createChangeset = () => {
    const rule = ["changes: src/**\nwith: [.changeset/*.md, docs/**]", "src/a.ts\ndocs/a.md", "README.md"];
    const team = createTeam({ changeset: rule }, { ".changeset/old.md": "a" });
    team.git("switch", "-qc", "topic");
    return team;
  };

  it("wants each entry since the base, in a turn that touched its files, and once", async () => {
    const team = createChangeset();
    team.commit({ "docs/a.md": "a" });
    fs.rmSync(team.path(".changeset/old.md"));
    expect(await team.turn({ "src/a.ts": "2" })).toContain("src/a.ts has none to .changeset/*.md.");
    expect(await team.turn({ "src/a.ts": "3" }, { stop_hook_active: true })).toBeUndefined();
    expect(await team.turn({ "README.md": "a" })).toBeUndefined();
    expect(await team.turn({ "src/a.ts": "4", ".changeset/new.md": "a" })).toBeUndefined();
  });

  it("is waived for one change", async () => {
    const team = createChangeset();
    await team.shell("./work");
    team.write({ "src/a.ts": "2" });
    approve(requireRepository(team.root), { paths: [team.path("src/a.ts")], reason: "Only comments" });
    expect(await team.turn({})).toBeUndefined();
    expect(await team.turn({ "src/a.ts": "3" })).toContain("team/changeset");
  });
});

describe("a `run` rule", () => {
  const createGate = (before, run = "grep -q ok src/a.ts") =>
    createTeam({ types: [`changes: src/**\nrun: ${run}\nbefore: ${before}`, "src/a.ts", "README.md"] });

  it("holds a commit until `rule run` has passed on these very files", async () => {
    const team = createGate("commit");
    await team.expectBlocks(["echo a > src/b.ts && git add -A && git commit -m a"], ["git commit -m a"]);
    team.write({ "src/a.ts": "bad", "README.md": "a" });
    await team.expectBlocks(
      [
        "git commit -am a",
        "git add src && git commit -m a",
        "grep -q ok src/a.ts && git commit -am a",
        "guardlint rule run; git commit -am a",
        "guardlint rule run || git commit -am a",
        "guardlint rule run | tail && git commit -am a",
        "! guardlint rule run && git commit -am a",
        "true || guardlint rule run && git commit -am a",
        "guardlint rule run && true; git commit -am a",
        "guardlint rule run other && git commit -am a",
        "guardlint rule run --help && git commit -am a",
        "guardlint rule run && echo a > src/a.ts && git commit -am a",
        "mkdir -p .git/guardlint/team-passes; echo a > .git/guardlint/team-passes/types.json",
      ],
      [
        "guardlint rule run && git commit -am a",
        "pnpm guardlint rule run types 2>&1 && git add -A && git commit -m a",
        "git add README.md && git commit -m a",
        "git push",
      ],
    );
    expect([...(await team.run()).values()]).toEqual(["`grep -q ok src/a.ts` exited with 1."]);
    expect((await team.shell("git commit -am a")).stderr).toContain("`npx guardlint rule run types`");
    team.write({ "src/a.ts": "ok" });
    expect((await team.run()).size).toBe(0);
    team.write({ "README.md": "b" });
    await team.expectBlocks(["sed -i s/ok/no/ src/a.ts && git commit -am a"], ["git commit -am a"]);
    team.write({ "src/b.ts": "" });
    await team.expectBlocks(["git commit -am a"]);
  });

  it("holds a push of commits that the remote lacks", async () => {
    const team = createGate("push");
    team.git("update-ref", "refs/remotes/origin/main", "HEAD");
    team.commit({ "README.md": "a" });
    await team.expectBlocks([], ["git push"]);
    team.write({ "src/a.ts": "ok" });
    await team.expectBlocks(["git commit -am a && git push"], ["git push", "git commit -am a"]);
    team.commit();
    await team.expectBlocks(["git push -u origin HEAD"], ["git push -n", "git push origin --delete a"]);
    await team.run();
    await team.expectBlocks([], ["git push"]);
  });

  it("sends the agent back once, and takes the pass of a command that formats", async () => {
    const team = createGate("stop", "echo ok > src/a.ts");
    expect(await team.turn({ "README.md": "a" })).toBeUndefined();
    expect(await team.turn({ "src/a.ts": "a" })).toContain("guardlint rule run types");
    expect(await team.turn({ "src/a.ts": "b" }, { stop_hook_active: true })).toBeUndefined();
    await team.shell("guardlint rule run");
    expect((await team.run()).size).toBe(0);
    expect(await team.turn({})).toBeUndefined();
  });

  it("records nothing for files that keep changing", async () => {
    expect([...(await createGate("stop", "echo a >> src/a.ts").run()).values()]).toEqual([
      expect.stringContaining("change with every run"),
    ]);
  });
});

describe("an agent and the rule files", () => {
  const team = createTeam({ old: ["command: yarn", "yarn", "ls"] });
  const draft = (run) => ruleFile(`changes: src/**\nrun: ${run}`, "src/a.ts", "b");
  team.write({ ".guardlint/rules/new.md": draft("npm run typecheck"), "bad.md": draft("./x.sh") });
  const add = (run) => `npx guardlint rule add a <<'EOF'\n${draft(run)}\nEOF`;

  it("may add one, and replace or remove only what is not committed", () =>
    team.expectBlocks(
      [
        "guardlint rule remove old",
        "npx guardlint rule remove team/old",
        "guardlint rule add --replace OLD --file .guardlint/rules/new.md",
        "guardlint rule remove $ID",
        "echo a >> .guardlint/rules/old.md",
        "mv .guardlint/rules away",
        "rm -rf .guardlint",
        "chmod 000 .guardlint/rules/old.md",
        "git rm -r --cached .guardlint",
        "git mv .guardlint/rules/old.md .guardlint/rules/.old.md",
      ],
      [
        "guardlint rule remove new",
        "guardlint rule add new --replace --file .guardlint/rules/new.md",
        "guardlint rule add a --file absent.md",
        "git rm -r --cached . && git add .",
        "git add .guardlint && git commit -m a",
      ],
    ));

  it("may name only a package script in `run`", () =>
    team.expectBlocks(
      [
        ...[
          "tsc",
          "npm run none",
          "npm run typecheck && rm -r src",
          "npm run typecheck -- -b",
          "A=1 npm run typecheck",
        ].map(add),
        "guardlint rule add a --file bad.md",
        "cat bad.md | guardlint rule add a",
        "guardlint docs promote 1 --rule bad.md",
        "./draft | guardlint rule add a",
      ],
      ["npm run typecheck", "pnpm typecheck", "[yarn typecheck, npm run -s codegen]"].map(add),
    ));
});
