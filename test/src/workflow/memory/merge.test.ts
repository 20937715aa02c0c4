import fc from "fast-check";
import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { mergeStores } from "../../../../src/workflow/memory/merge.ts";
import { removeEntry } from "../../../../src/workflow/memory/store.ts";
import { checkMemory, syncMemory } from "../../../../src/workflow/memory/sync.ts";
import { createProject, createTemporaryFolder, openProject } from "../../../support/project.ts";
import { ALL_CLIENTS, listTexts, remember, START, STORE, TARGETS } from "./support.ts";

/** Commits one step: `+text` adds an entry, `-id` removes one, and a function does what it likes. */
async function commit(project, ...steps) {
  for (const step of steps) {
    if (typeof step === "function") step(project);
    else
      await (step.startsWith("+")
        ? remember(project, step.slice(1))
        : removeEntry(project.root, step.slice(1)));
  }
  await syncMemory(project.root);
  project.commit();
}

/** A project on the branch `feature`, which has one commit for each list of steps. */
async function diverge({ base = ["+base"], main, feature, files = { "AGENTS.md": "# Ours\n" } }) {
  const project = createProject({ ...ALL_CLIENTS, ...files });
  if (base.length > 0) await commit(project, ...base);
  project.git("branch", "feature");
  await commit(project, ...main);
  project.git("switch", "-q", "feature");
  for (const steps of feature) await commit(project, ...steps);
  return project;
}

const diverged = await diverge({ main: ["+main"], feature: [["+feature"]] });

/** The common case: each side added one entry. */
function copyDiverged() {
  const project = openProject(createTemporaryFolder());
  fs.cpSync(diverged.root, project.root, { recursive: true });
  project.git("update-index", "--refresh");
  return project;
}

const conflict = (project, ...args) => {
  expect(project.run("git", args).stdout).toContain("CONFLICT");
};

function expectSettled(project) {
  expect(project.git("ls-files", "--unmerged")).toBe("");
  expect(project.git("diff", "--name-only")).toBe("");
  expect(checkMemory(project.root).files.filter(({ status }) => status !== "unchanged")).toEqual([]);
  for (const name of TARGETS) expect(project.read(name)).not.toMatch(/^[<=>|]{7}/m);
}

describe.each(["merge", "diff3"])("with %s conflict markers", (style) => {
  const operations = [
    ["main merged into the branch", "feature", ["merge", "main"]],
    ["the branch merged into main", "main", ["merge", "feature"]],
    ["a rebase", "feature", ["rebase", "main"]],
    ["a cherry-pick of main's commit", "feature", ["cherry-pick", "main"]],
  ];

  it.each(operations)("main keeps its id in %s", async (_, branch, args) => {
    const project = copyDiverged();
    project.git("switch", "-q", branch);
    conflict(project, "-c", `merge.conflictStyle=${style}`, ...args);
    const { renumbered, resolved } = await syncMemory(project.root);
    expect(listTexts(project)).toEqual(["1 base", "2 main", "3 feature"]);
    expect(renumbered).toEqual([{ from: 2, to: 3, text: "feature" }]);
    expect(resolved).toContain(STORE);
    expectSettled(project);
    project.git(args[0], "--continue");
    expect((await remember(project, "next")).id).toBe(4);
  });

  it("joins two branches that each began the store and the blocks", async () => {
    const project = await diverge({ base: [], main: ["+main"], feature: [["+feature"]] });
    conflict(project, "-c", `merge.conflictStyle=${style}`, "merge", "main");
    await syncMemory(project.root);
    expect(listTexts(project)).toEqual(["1 main", "2 feature"]);
    expect(project.read("AGENTS.md").startsWith(`# Ours\n\n${START}\n`)).toBe(true);
    expectSettled(project);
  });

  it("leaves a conflict in people's own text to them", async () => {
    const retitle = (title) => (project) =>
      project.write({ "AGENTS.md": project.read("AGENTS.md").replace("Ours", title) });
    const project = await diverge({ main: ["+main", retitle("A")], feature: [["+feature", retitle("B")]] });
    conflict(project, "-c", `merge.conflictStyle=${style}`, "merge", "main");
    const [above] = project.read("AGENTS.md").split(START);
    const { files } = await syncMemory(project.root);
    expect(files.find(({ path }) => path === "AGENTS.md").problem).toContain("outside the block");
    expect(project.read("AGENTS.md").split(START)).toEqual([
      above,
      expect.stringContaining("main\n- [#3] feature\n"),
    ]);
    expect(project.git("diff", "--name-only", "--diff-filter=U")).toBe("AGENTS.md");
  });
});

it("carries a rebase of several commits through, with no id twice", async () => {
  const project = await diverge({ main: ["+main"], feature: [["+one"], ["+two"], ["-2", "+three"]] });
  let result = project.run("git", ["rebase", "main"]);
  for (let stop = 0; stop < 3 && result.status !== 0; stop++) {
    await syncMemory(project.root);
    result = project.run("git", ["rebase", "--continue"]);
  }
  expect(result.status).toBe(0);
  expect(listTexts(project)).toEqual(["1 base", "2 main", "4 two", "5 three"]);
  expectSettled(project);
});

it("keeps a removal, and does not hand out an id that main has spent", async () => {
  const project = await diverge({ base: ["+a", "+b"], main: ["+c", "-3", "-2"], feature: [["+feature"]] });
  conflict(project, "merge", "main");
  await syncMemory(project.root);
  expect(listTexts(project)).toEqual(["1 a", "4 feature"]);
});

it("lets the remote's entry keep its id in a pull on main", async () => {
  const project = await diverge({ main: ["+unpushed"], feature: [["+pushed"]] });
  project.git("update-ref", "refs/remotes/origin/main", "feature");
  project.git("switch", "-q", "main");
  conflict(project, "merge", "origin/main");
  await syncMemory(project.root);
  expect(listTexts(project)).toEqual(["1 base", "2 pushed", "3 unpushed"]);
});

it("stages no edit that a person made during the merge", async () => {
  const project = copyDiverged();
  conflict(project, "merge", "main");
  for (const name of ["AGENTS.md", "CLAUDE.md"]) project.write({ [name]: `Draft\n${project.read(name)}` });
  const { resolved, warnings } = await syncMemory(project.root);
  expect(resolved).toEqual([STORE, "GEMINI.md", ".cursorrules"]);
  expect(warnings).toEqual([expect.stringContaining("AGENTS.md is resolved, but not staged")]);
  expect(project.git("diff", "--cached")).not.toContain("Draft");
  expect(project.read("AGENTS.md")).toMatch(/^Draft\n[^]*main\n- \[#3\] feature\n/);
});

it("respects a store that was resolved by hand", async () => {
  const project = copyDiverged();
  conflict(project, "merge", "main");
  project.write({ [STORE]: { version: 1, next_id: 9, entries: [{ id: 8, type: "note", text: "by hand" }] } });
  await syncMemory(project.root);
  expect(listTexts(project)).toEqual(["8 by hand"]);
});

it("writes nothing when one side's store is from a newer version", async () => {
  const project = copyDiverged();
  project.commit({ [STORE]: project.read(STORE).replace('"version": 1', '"version": 2') });
  conflict(project, "merge", "main");
  const before = [STORE, ...TARGETS].map(project.read);
  await expect(syncMemory(project.root)).rejects.toThrow(/our side.*format version 2/);
  expect([STORE, ...TARGETS].map(project.read)).toEqual(before);
});

it("loses no entry and repeats no id, whatever the two sides did", () => {
  const steps = fc.array(fc.oneof(fc.constant("add"), fc.nat(5)), { maxLength: 8 });
  const apply = (store, name, list) =>
    list.reduce(
      ({ next_id, entries }, step) =>
        step === "add"
          ? { next_id: next_id + 1, entries: [...entries, { id: next_id, text: `${name} ${next_id}` }] }
          : { next_id, entries: entries.toSpliced(step, 1) },
      store,
    );
  const getTexts = (store) => store.entries.map(({ text }) => text);

  fc.assert(
    fc.property(steps, steps, steps, fc.boolean(), (baseSteps, mainSteps, featureSteps, isMainOurs) => {
      const base = apply({ next_id: 1, entries: [] }, "base", baseSteps);
      const [main, feature] = [apply(base, "main", mainSteps), apply(base, "feature", featureSteps)];
      const { store } = isMainOurs
        ? mergeStores(base, main, feature, [main])
        : mergeStores(base, feature, main, [main]);

      const isKept = (text) =>
        !text.startsWith("base") || [main, feature].every((side) => getTexts(side).includes(text));
      expect(getTexts(store).sort()).toEqual(
        [...new Set([...getTexts(main), ...getTexts(feature)])].filter(isKept).sort(),
      );
      expect(new Set(store.entries.map(({ id }) => id)).size).toBe(store.entries.length);
      for (const { id, text } of store.entries) {
        expect(id).toBeLessThan(store.next_id);
        if (text.startsWith("feature")) expect(id).toBeGreaterThanOrEqual(main.next_id);
        else expect(text.endsWith(` ${id}`)).toBe(true);
      }
    }),
    { seed: 6, numRuns: 500 },
  );
});
