import { expect, it } from "vitest";
import { readWorkingContent } from "../../../../src/workflow/ledger/content.ts";
import { createProject } from "../../../support/project.ts";

/** Git runs `filter` as it hashes a.txt, which is after every file was listed and before b.tmp is read. */
function createFiltered(filter) {
  const project = createProject({ ".gitattributes": "a.txt filter=step\n" });
  project.git("config", "filter.step.clean", filter);
  project.git("config", "filter.step.required", "true");
  project.write({ "a.txt": "a", "b.tmp": "b", "c.txt": "c" });
  return project;
}

it.each([
  ["is removed", "rm -f b.tmp; cat"],
  ["becomes a folder", "test -d b.tmp || { rm b.tmp; mkdir b.tmp; }; cat"],
])("leaves out a file that %s while the others are read", (_, filter) => {
  const project = createFiltered(filter);
  const content = readWorkingContent(project.root);
  expect(content.has("b.tmp")).toBe(false);
  expect(content.get("c.txt")).toBe(project.git("hash-object", "c.txt").trim());
});

it("reads again when every file is back by the time that git has failed", () => {
  const project = createFiltered("test -f .git/failed && cat || { touch .git/failed; false; }");
  expect(readWorkingContent(project.root).get("b.tmp")).toBe(project.git("hash-object", "b.tmp").trim());
});

it("reports a file that can never be read", () => {
  expect(() => readWorkingContent(createFiltered("false").root)).toThrow(/hash-object failed.*a\.txt/s);
});
