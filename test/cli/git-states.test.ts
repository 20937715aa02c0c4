import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { startAgentHere } from "../support/agent.ts";
import { runHere } from "../support/command.ts";
import { CLEAN, HEX, INVARIANT } from "../support/edits.ts";
import { BIN, createProject, openProject, PACKAGE_ROOT, RECOMMENDED_CONFIG } from "../support/project.ts";

const APP = { "eslint.config.js": RECOMMENDED_CONFIG, "src/pay.ts": INVARIANT + CLEAN };
const ALLOW_SUBMODULES = ["-c", "protocol.file.allow=always"];
const FOLDER = "모바일 앱";

function install(project) {
  project.link("guardlint", PACKAGE_ROOT);
  project.link("eslint");
  return project;
}

function addSubmodule(project, files) {
  project.git(...ALLOW_SUBMODULES, "submodule", "add", "-q", createProject(files).root, FOLDER);
  project.commit();
}

/** Each makes the folder in which the agent and `check` run, and the app's own where that is another. */
const STATES = {
  "on a detached HEAD"() {
    const project = createProject(APP);
    project.git("checkout", "-q", "--detach");
    return [project];
  },
  "in the middle of a rebase"() {
    const project = createProject(APP);
    project.git("switch", "-qc", "feature");
    project.commit({ "notes.txt": "ours" });
    project.git("switch", "-q", "main");
    project.commit({ "notes.txt": "theirs", "src/theirs.ts": HEX });
    project.git("switch", "-q", "feature");
    expect(project.run("git", ["rebase", "main"]).status).toBe(1);
    return [project];
  },
  "inside a submodule"() {
    const project = createProject();
    addSubmodule(project, APP);
    return [install(openProject(project.path(FOLDER)))];
  },
  "for an app in a sub-folder"() {
    const files = Object.entries({ ...APP, "package.json": { type: "module" } });
    const project = createProject(
      Object.fromEntries(files.map(([file, text]) => [`${FOLDER}/${file}`, text])),
    );
    project.write({ node_modules: null });
    return [project, install(openProject(project.path(FOLDER)))];
  },
};

const getRules = (...runs) =>
  runs
    .flatMap(({ stdout, stderr }) => (stdout + stderr).match(/guardlint\/(?:no|protect)-[\w-]+/g) ?? [])
    .sort();

it.each(Object.entries(STATES))(
  "gives one verdict in the editor, the hook and `check` %s",
  async (_, create) => {
    const [project, app = project] = create();
    const agent = startAgentHere(project);
    const edits = { "src/badge.ts": HEX, "src/pay.ts": CLEAN };
    const expected = ["guardlint/no-hex-color", "guardlint/protect-invariant-comments"];

    const answers = [];
    for (const [file, text] of Object.entries(edits)) answers.push(await agent.write(app.path(file), text));
    expect(getRules(...answers)).toEqual(expected);
    app.write(edits);
    expect(getRules(app.eslint(Object.keys(edits)))).toEqual(expected);
    expect(getRules(await runHere(project, ["check"]))).toEqual(expected);
    expect(getRules(await agent.stop())).toEqual(expected);
    expect(project.events().filter(({ verdict }) => verdict === "error")).toEqual([]);
  },
);

describe("under a linked worktree's pre-commit hook", () => {
  function createWorktree(command) {
    const project = createProject(APP);
    addSubmodule(project, { "src/pay.ts": CLEAN });
    project.git("worktree", "add", "-q", "-b", "feature", "../feature");
    const worktree = install(openProject(project.path("../feature")));
    worktree.git(...ALLOW_SUBMODULES, "submodule", "update", "-q", "--init");
    fs.writeFileSync(project.path(".git/hooks/pre-commit"), `#!/bin/sh\n${command}\n`, { mode: 0o755 });
    return worktree;
  }

  it("holds a submodule's files against the submodule's own history", () => {
    const worktree = createWorktree("node node_modules/eslint/bin/eslint.js .");
    expect(worktree.run("git", ["commit", "--allow-empty", "-qm", "Go on"])).toMatchObject({
      status: 0,
      stderr: "",
    });
  });

  it("checks the index that `git commit -a` is about to commit", () => {
    const worktree = createWorktree(`node "${BIN}" check --staged`);
    worktree.write({ "src/pay.ts": INVARIANT + HEX });
    expect(getRules(worktree.run("git", ["commit", "-qam", "Go on"]))).toEqual(["guardlint/no-hex-color"]);
  });
});
