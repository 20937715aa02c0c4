import { expect, it } from "vitest";
import { loadConfigOrDefaults } from "../../../../src/project/config/load.ts";
import { createProject } from "../../../support/project.ts";

const project = createProject({}, { git: false });
const PROTECT = '"protect": ["인프라/**"]';

function load(text) {
  project.write({ "guardlint.config.json": text });
  return loadConfigOrDefaults(project.root);
}

it("reads a file with a BOM and CRLF", () => {
  const { config, problem } = load(`\uFEFF{\r\n${PROTECT}\r\n}\r\n`);
  expect([config.protect, problem]).toEqual([["인프라/**"], undefined]);
});

it.each(
  Object.entries({
    "an unknown key": `{ ${PROTECT}, "guards": { "lint": "off" }, "typo": 1 }`,
    "a trailing comma": `{ ${PROTECT}, "guards": { "lint": "off" }, }`,
    "a missing comma": `{ "guards": { "lint": "off" } ${PROTECT} }`,
    "a comment": `// Ask Kim first.\n{ ${PROTECT} }`,
    "a merge conflict": `{\n<<<<<<< HEAD\n"defaultBranch": "a",\n=======\n"defaultBranch": "b",\n>>>>>>> 1a2b3c4 (Use "b")\n${PROTECT}\n}`,
  }),
)("names %s, and neither lifts a protection nor loosens a guard for it", (_, text) => {
  expect(load(text)).toMatchObject({
    config: { protect: ["인프라/**"], guards: { lint: "block" } },
    problem: expect.stringContaining("guardlint.config.json is not valid"),
  });
});
