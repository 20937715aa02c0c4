import fc from "fast-check";
import { expect, test } from "vitest";
import { readLastCalls, readRecentErrors } from "../../../../src/project/events/health.ts";
import { recordEvent, recordEvents } from "../../../../src/project/events/log.ts";
import { readEventsBackwards } from "../../../../src/project/events/read.ts";
import { parseSince } from "../../../../src/project/events/since.ts";
import { requireRepository } from "../../../../src/platform/git/repository.ts";
import { createProject } from "../../../support/project.ts";

const LOG = ".git/guardlint/events.jsonl";
const project = createProject();
const repository = requireRepository(project.root);
const toLine = (fields) =>
  JSON.stringify({
    version: 1,
    time: "2026-01-01T00:00:00.000Z",
    client: "claude",
    verdict: "passed",
    ...fields,
  });

test("whatever is recorded is read back, across the reader's blocks", () => {
  const property = fc.property(fc.array(fc.string({ unit: "grapheme" }), { minLength: 1 }), (names) => {
    const paths = Array.from({ length: 3000 }, (_, index) => `가\n${index}/${names[index % names.length]}`);
    project.write({ [LOG]: null });
    recordEvents(
      repository,
      paths.map((path) => ({ client: "claude", verdict: "blocked", path })),
    );
    expect([...readEventsBackwards(repository)].map((event) => event.path).reverse()).toEqual(paths);
  });
  fc.assert(property, { seed: 3, numRuns: 10 });
});

test.each([
  ["half a line", toLine().slice(0, 30)],
  ["a newer version", toLine({ version: 2 })],
  ["an unknown verdict", toLine({ verdict: "constructor" })],
  ["a time that is none", toLine({ time: "soon" })],
  ["a path that is no text", toLine({ path: {} })],
  ["null", "null"],
  ["a megabyte of zeros", "\0".repeat(2 ** 20)],
])("%s costs only its own line", (_, damage) => {
  project.write({ [LOG]: `\ufeff${toLine({ path: "before" })}\r\n\r\n${damage}` });
  recordEvent(repository, { client: "codex", verdict: "passed", path: "after" });
  expect([...readEventsBackwards(repository)].map((event) => event?.path)).toEqual([
    "after",
    undefined,
    "before",
  ]);
});

test("of an error, only the first line is kept", () => {
  project.write({ [LOG]: null });
  recordEvent(repository, {
    client: "codex",
    verdict: "error",
    detail: "Bad syntax\n> 1 | const key = 'hunter2'",
  });
  expect(readRecentErrors(repository)).toMatchObject([{ detail: "Bad syntax" }]);
});

test("each client's last call", () => {
  const calls = [
    ["claude", "2026-01-01"],
    ["codex", "2026-01-02"],
    ["claude", "2026-01-03"],
  ];
  project.write({ [LOG]: calls.map(([client, time]) => toLine({ client, time })).join("\n") });
  expect(Object.fromEntries(readLastCalls(repository))).toEqual({
    claude: "2026-01-03",
    codex: "2026-01-02",
  });
});

test.each([
  ["30m", new Date("2026-03-15T11:30Z")],
  ["24H", new Date("2026-03-14T12:00Z")],
  ["2w", new Date("2026-03-01T12:00Z")],
  ["2026-01-31", new Date(2026, 0, 31)],
  ["2026-01-31 09:30", new Date(2026, 0, 31, 9, 30)],
  ["2026-01-31T09:00:00+09:00", new Date("2026-01-31T00:00Z")],
])("--since %s", (text, moment) => expect(parseSince(text, Date.parse("2026-03-15T12:00Z"))).toEqual(moment));

test.each(["", "7", "-1d", "yesterday", "2026-02-30", "2026-13-01", "2026-01-31T25:00", "01/02/2026"])(
  "--since %j is refused",
  (text) => expect(() => parseSince(text)).toThrow("--since takes"),
);
