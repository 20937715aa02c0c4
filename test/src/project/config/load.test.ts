import { expect, it } from "vitest";
import { loadConfig, loadConfigOrDefaults } from "../../../../src/project/config/load.ts";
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
    "a missing comma": `{ "guards": { "lint": "off" } ${PROTECT} }`,
    "a newer format": `{ "version": 2, ${PROTECT}, "guards": { "lint": "off" } }`,
    "a merge conflict": `{\n<<<<<<< HEAD\n"defaultBranch": "a",\n=======\n"defaultBranch": "b",\n>>>>>>> 1a2b3c4 (Use "b")\n${PROTECT}\n}`,
  }),
)("names %s, and neither lifts a protection nor loosens a guard for it", (_, text) => {
  expect(load(text)).toMatchObject({
    config: { protect: ["인프라/**"], guards: { lint: "block" } },
    problem: expect.stringMatching(/^guardlint.config.json (is not valid JSON|has format version 2)/),
  });
});

it("reads comments and trailing commas, and leaves their look-alikes in a string alone", () => {
  const text = `// Ours\n{ "protect": ["a/**/*,]", "//b",], /* for now */ "guards": { "lint": "warn", }, }`;
  const { config, problem } = load(text);
  expect([config.protect, config.guards.lint, problem]).toEqual([["a/**/*,]", "//b"], "warn", undefined]);
});

it("drops only what is wrong, names each, and still stops a command", () => {
  const { config, problem } = load({
    typo: 1,
    protect: ["a", null, "b"],
    guards: { lint: "warn", "self-mod": "of", selfmod: "off" },
    lint: { extraRules: ["no-console"] },
    tdd: "src",
  });
  expect(config).toMatchObject({
    protect: ["a", "b"],
    guards: { lint: "warn", "self-mod": "block" },
    lint: { extraRules: ["no-console"] },
    tdd: { paths: [] },
  });
  for (const key of ["typo", "protect.1", "guards.self-mod", "guards.selfmod", "tdd"])
    expect(problem).toContain(`"${key}"`);
  expect(() => loadConfig(project.root)).toThrow(problem);
});

it.each(["", "[]", "null", "3"])("refuses %j for settings", (text) => {
  expect(load(text).problem).toContain("must hold an object");
});

it("reads backslashes as slashes in every path and glob", () => {
  const settings = (path) => ({
    protect: [path],
    ledger: { seams: [path] },
    tdd: { paths: [path] },
    delegate: { entryPoints: [path] },
    worktree: { envFiles: [path] },
    memory: { targets: [path], glossary: path },
  });
  expect(load(settings("docs\\.ai\\a.md")).config).toMatchObject(settings("docs/.ai/a.md"));
});
