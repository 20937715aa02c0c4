import fs from "node:fs";
import { beforeEach, expect, it } from "vitest";
import { startAgentHere } from "../../../support/agent.ts";
import { allowed, blocked, CLEAN, HEX, INVARIANT, startAgent } from "../../../support/edits.ts";
import { createProject, RECOMMENDED_CONFIG } from "../../../support/project.ts";

const GREEN = 'export const fine = { color: "#00ff00" };\n';
const project = createProject({
  "eslint.config.js": RECOMMENDED_CONFIG,
  "src/clean.ts": CLEAN,
  "src/legacy.ts": HEX,
  "src/pay.ts": INVARIANT + CLEAN,
});
const first = project.git("rev-parse", "HEAD");
const agent = startAgentHere(project);
const silent = { ...allowed, stdout: "" };

beforeEach(() => {
  project.git("reset", "-q", "--hard");
  project.git("checkout", "-qB", "main", first);
  project.git("checkout", "-qB", "feature");
  project.git("clean", "-qfd");
  project.write({ ".git/guardlint": null });
});

it("sends the agent back once for what sed added", async () => {
  await agent.start();
  await agent.shell(`sed -i.bak 's/12/{ color: "#00ff00" }/' src/clean.ts`);
  expect(await agent.stop()).toMatchObject(blocked("src/clean.ts:1"));
  expect((await agent.stop(true)).status).toBe(0);
  expect(await agent.stop()).toMatchObject(silent);
});

it.each([
  ["a new file", { "src/새 파일.ts": GREEN }, "#00ff00"],
  ["a second copy", { "src/legacy.ts": HEX + HEX.replace("danger", "other") }, "src/legacy.ts:2"],
  ["a directive", { "src/clean.ts": `/* eslint-disable */\n${GREEN}` }, "silences"],
  ["a lost invariant", { "src/pay.ts": CLEAN }, "whole cents"],
  ["a deleted file's invariant", { "src/pay.ts": null }, "whole cents"],
])("finds %s, also once it is committed", async (_, files, text) => {
  await agent.start();
  await agent.script(() => project.commit(files));
  expect(await agent.stop()).toMatchObject(blocked(text));
});

it("does not count what was uncommitted before the session", async () => {
  project.write({ "src/clean.ts": GREEN, "src/untracked.ts": GREEN });
  await agent.start();
  await agent.script(() =>
    project.write({ "src/clean.ts": CLEAN + GREEN, "src/untracked.ts": CLEAN + GREEN }),
  );
  expect(await agent.stop()).toMatchObject(silent);
});

it("does not count what the person wrote between two turns", async () => {
  await agent.start();
  await agent.shell("ls");
  await agent.stop();
  project.write({ "src/clean.ts": GREEN });
  expect(await agent.stop()).toMatchObject(silent);

  project.write({ "src/legacy.ts": HEX + GREEN, "src/other.ts": GREEN, "src/pay.ts": null });
  await agent.shell("sed -i.bak 's/danger/warning/' src/legacy.ts && mv src/legacy.ts.bak .");
  expect((await agent.stop()).stderr).not.toContain("#00ff00");
});

it("does not count a renamed file", async () => {
  await agent.start();
  await agent.script(() => project.git("mv", "src", "lib"));
  expect(await agent.stop()).toMatchObject(silent);
});

it.each([["merge"], ["rebase"]])(
  "does not count what a %s brought in, but what the agent added to it",
  async (command) => {
    project.commit({ "src/own.ts": CLEAN });
    project.git("checkout", "-q", "main");
    project.commit({ "src/clean.ts": GREEN, "src/pay.ts": CLEAN });
    project.git("checkout", "-q", "feature");
    await agent.start();
    await agent.script(() => project.git(command, "main"));
    await agent.script(() => project.write({ "src/clean.ts": GREEN + HEX }));
    const { stderr } = await agent.stop();
    expect(stderr).toContain("#ff0000");
    expect(stderr).not.toMatch(/#00ff00|whole cents/);
  },
);

it("does not count a file that was renamed and then edited", async () => {
  const body = CLEAN + CLEAN.replace("size", "width");
  project.commit({ "src/legacy.ts": body + HEX });
  await agent.start();
  await agent.shell("git mv src/legacy.ts src/new.ts");
  await agent.write("src/new.ts", body + HEX.replace("danger", "alert"));
  expect(await agent.stop()).toMatchObject(silent);
});

it.each([
  "git checkout main -- src/clean.ts",
  "git show main:src/clean.ts > src/clean.ts",
  "git merge --squash main",
  "git cherry-pick --no-commit main",
  "git stash pop",
  "git restore src/legacy.ts",
])("does not count what `%s` brought back, but what the agent added to it", async (command) => {
  project.git("checkout", "-q", "main");
  project.commit({ "src/clean.ts": GREEN });
  project.git("checkout", "-q", "feature");
  project.write({ "src/clean.ts": GREEN, "src/untracked.ts": GREEN });
  project.git("stash", "--include-untracked");
  project.write({ "src/legacy.ts": CLEAN });
  await agent.start();
  await agent.shell(command);
  const blue = 'export const calm = { color: "#0000ff" };\n';
  await agent.script(() => project.write({ "src/clean.ts": project.read("src/clean.ts") + blue }));
  expect((await agent.stop()).stderr.match(/#\w{6}/g)).toEqual(["#0000ff"]);
});

it("finds what went into an older commit by an amend", async () => {
  project.git("commit", "-q", "--allow-empty", "--date=2020-01-01T00:00:00", "-m", "old");
  await agent.start();
  await agent.script(() => project.write({ "src/clean.ts": GREEN }));
  await agent.shell("git commit -qa --amend --no-edit");
  expect(await agent.stop()).toMatchObject(blocked("#00ff00"));
});

it("still knows what was uncommitted after the person has committed something else", async () => {
  project.write({ "src/clean.ts": GREEN });
  await agent.start();
  project.git("commit", "-q", "--allow-empty", "-m", "the person's");
  await agent.script(() => project.write({ "src/clean.ts": GREEN + CLEAN }));
  expect(await agent.stop()).toMatchObject(silent);
});

it("lets a conflict that one turn left be resolved in the next", async () => {
  project.commit({ "src/clean.ts": GREEN });
  project.git("checkout", "-q", "main");
  project.commit({ "src/clean.ts": HEX });
  project.git("checkout", "-q", "feature");
  await agent.start();
  await agent.shell("git rebase main");
  const [stop, resolution] = [await agent.stop(), await agent.write("src/clean.ts", HEX + GREEN)];
  project.git("rebase", "--abort");
  expect([stop, resolution]).toMatchObject([silent, allowed]);
});

it("tells the agent's work from the person's where the git directory cannot be written", async () => {
  project.write({ ".git/guardlint": "not a folder", "src/clean.ts": GREEN });
  await agent.start();
  await agent.script(() => project.write({ "src/new.ts": HEX }));
  expect((await agent.stop()).stderr.match(/#\w{6}/g)).toEqual(["#ff0000"]);
});

it("does not count a link to an old file", async () => {
  await agent.start();
  await agent.script(() => project.run("ln", ["-s", "legacy.ts", "src/link.ts"]));
  expect(await agent.stop()).toMatchObject(silent);
});

it("logs a file past the size limit only where a rule would have read it", async () => {
  const large = JSON.stringify("x".repeat(3_000_000));
  await agent.start();
  await agent.script(() => project.write({ "package-lock.json": large, "src/large.ts": large }));
  expect((await agent.stop()).status).toBe(0);
  expect(project.events().filter(({ verdict }) => verdict === "error")).toMatchObject([
    { path: "src/large.ts" },
  ]);
});

it("does not count an approved loss", async () => {
  project.guardlint(["approve", "src/pay.ts", "--invariant", "PAY-1", "--reason", "Retired"]);
  await agent.start();
  await agent.script(() => project.write({ "src/pay.ts": CLEAN }));
  expect(await agent.stop()).toMatchObject(silent);
});

it("tells the person of a changed protected file, and does not ask the agent to revert it", async () => {
  project.write({ ".git/info/exclude": ".claude/settings.local.json\n" });
  await agent.start();
  await agent.script(() =>
    project.write({ "lefthook.yml": "pre-push:\n", ".claude/settings.local.json": "{}" }),
  );
  const { status, stdout } = await agent.stop();
  project.write({ ".claude": null });
  expect(status).toBe(0);
  expect(Object.keys(JSON.parse(stdout))).toEqual(["systemMessage"]);
  const logged = project.events().filter(({ guard }) => guard === "self-mod");
  expect(logged.map(({ path }) => path).sort()).toEqual([".claude/settings.local.json", "lefthook.yml"]);
});

it("tells of an ignored protected file that changed in the disk clock's tick in which the turn began", async () => {
  project.write({ ".git/info/exclude": ".claude/\n", ".claude/keep": "" });
  await agent.start();
  await agent.script(() => {
    const [session] = fs.readdirSync(project.path(".git/guardlint/sessions"));
    const mark = project.path(`.git/guardlint/sessions/${session}/turn/start.json`);
    const settings = project.path(".claude/settings.local.json");
    const start = fs.readFileSync(mark);
    // No call sets a file's change time, so both are written anew until they share a tick.
    for (let tries = 0; tries < 100; tries++) {
      for (const file of [mark, settings]) fs.rmSync(file, { force: true });
      fs.writeFileSync(mark, start);
      fs.writeFileSync(settings, "{}");
      if (fs.statSync(mark).mtimeMs === fs.statSync(settings).ctimeMs) break;
    }
  });
  const { stdout } = await agent.stop();
  project.write({ ".claude": null });
  expect(stdout).toContain(".claude/settings.local.json changed during this turn");
});

it("tells the person when a script took guardlint out of package.json", async () => {
  project.commit({ "package.json": { type: "module", devDependencies: { guardlint: "^0.1.0" } } });
  await agent.start();
  await agent.script(() => project.write({ "package.json": { type: "module" } }));
  const { status, stdout } = await agent.stop();
  expect(status).toBe(0);
  expect(JSON.parse(stdout).systemMessage).toContain("no longer depends on guardlint");
});

it("has nothing to say of a turn that adds clean files", async () => {
  await agent.start();
  await agent.write("src/new.ts", CLEAN);
  await agent.write("packages/new/package.json", "{}");
  expect(await agent.stop()).toMatchObject(silent);
});

it("works before the first commit, through the built hook", () => {
  const empty = createProject({}, { git: false });
  empty.git("init", "-q");
  const newAgent = startAgent(empty);
  newAgent.start();
  newAgent.script(() => empty.commit({ "a.ts": HEX }));
  expect(newAgent.stop()).toMatchObject(blocked("a.ts:1"));
});
