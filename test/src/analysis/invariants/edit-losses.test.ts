import { expect, it } from "vitest";
import { approve } from "../../../../src/analysis/approve.ts";
import { findRepository } from "../../../../src/platform/git/repository.ts";
import { findLostInvariants } from "../../../../src/analysis/invariants/edit-losses.ts";
import { runInLintScope } from "../../../../src/project/scope.ts";
import { INVARIANT, PAY } from "../../../support/history.ts";
import { createProject } from "../../../support/project.ts";

/** Whether each invariant that the edit would lose is committed. */
const edit = (project, file, after) =>
  runInLintScope({}, () => findLostInvariants(project.path(file), project.read(file), after)).map(
    ({ isCommitted }) => isCommitted,
  );

it("protects what is in the base, on the branch and only on disk", () => {
  const project = createProject({ "a.ts": INVARIANT });
  project.git("switch", "-qc", "feature");
  project.commit({ "a.ts": `${INVARIANT}// INVARIANT(B): on the branch\n` });
  project.write({ "a.ts": `${project.read("a.ts")}// INVARIANT(C): on disk\n` });
  expect(edit(project, "a.ts", "")).toEqual([true, true, false]);
  expect(edit(project, "a.ts", undefined)).toEqual([true, true, false]);
});

it("judges text that does not parse", () => {
  const project = createProject({ "a.tsx": INVARIANT + PAY });
  expect(edit(project, "a.tsx", `const a = <View>\n${INVARIANT}function (`)).toEqual([]);
  expect(edit(project, "a.tsx", "function (")).toEqual([true]);
  project.write({ "a.tsx": `const a = \`\n${INVARIANT}` });
  expect(edit(project, "a.tsx", `const a = \`\n${INVARIANT}\`;`)).toEqual([true]);
});

it("allows a move in two steps, and protects the new place", () => {
  const project = createProject({ "a.ts": INVARIANT + PAY });
  project.write({ "a.ts": INVARIANT + PAY + INVARIANT });
  expect(edit(project, "a.ts", PAY + INVARIANT)).toEqual([]);
  project.write({ "a.ts": INVARIANT + PAY, "b.ts": INVARIANT });
  expect(edit(project, "a.ts", PAY)).toEqual([]);
  expect(edit(project, "b.ts", "")).toEqual([]);
  project.write({ "a.ts": PAY });
  expect(edit(project, "b.ts", "")).toEqual([true]);
});

it("honours an approval given ahead, also for a moved invariant", () => {
  const project = createProject({ "a.ts": `${INVARIANT}// INVARIANT(B): stays\n` });
  project.write({ "a.ts": "", "b.ts": project.read("a.ts") });
  approve(findRepository(project.root), {
    paths: [project.path("b.ts")],
    reason: "Retired",
    invariant: "PAY-12",
  });
  expect(edit(project, "b.ts", "// INVARIANT(B): stays\n")).toEqual([]);
  expect(edit(project, "b.ts", "")).toEqual([true]);
});

it("lets a conflict be resolved for either side", () => {
  const project = createProject();
  const [ours, theirs] = ["// INVARIANT(A): ours\n", "// INVARIANT(A): theirs\n"];
  project.write({ "a.ts": `<<<<<<< HEAD\n${ours}=======\n${theirs}>>>>>>> other\n\n${INVARIANT}` });
  expect(edit(project, "a.ts", `${theirs}\n${INVARIANT}`)).toEqual([]);
  expect(edit(project, "a.ts", ours)).toEqual([false]);
});
