import { once } from "node:events";
import fc from "fast-check";
import { expect, it } from "vitest";
import { loadConfig } from "../../../../src/project/config/load.ts";
import { createRow, isLive, reviseRow } from "../../../../src/workflow/knowledge/row.ts";
import { getPrefixUrl, openBucket } from "../../../../src/workflow/knowledge/sync/bucket.ts";
import { mergeRow } from "../../../../src/workflow/knowledge/sync/merge.ts";
import { syncRows } from "../../../../src/workflow/knowledge/sync/sync.ts";
import { createProject } from "../../../support/project.ts";
import { serve } from "../../../support/serve.ts";
import { KEYS, serveStore } from "./store-server.ts";
import { createKnowledge } from "./support.ts";

it.each([
  ["s3://docs/a/b/", "eu-west-1", undefined, "https://docs.s3.eu-west-1.amazonaws.com/a/b/"],
  ["s3://my.docs", "us-east-1", undefined, "https://s3.us-east-1.amazonaws.com/my.docs/"],
  ["s3://docs/a b#c", "cn-north-1", undefined, "https://docs.s3.cn-north-1.amazonaws.com.cn/a%20b%23c/"],
  ["s3://docs/a", "auto", "https://store.example/", "https://store.example/docs/a/"],
  ["https://store.example/docs/a", "auto", "https://other.example", "https://store.example/docs/a/"],
])("spells %s in %s", (remote, region, endpoint, url) => {
  expect(getPrefixUrl(remote, region, endpoint)).toBe(url);
});

it("takes keys from the AWS variables only, and does not repeat one from the config", () => {
  expect(() => openBucket("s3://docs", undefined, {})).toThrow("AWS_ACCESS_KEY_ID");
  const load = (docs) =>
    loadConfig(createProject({ "guardlint.config.json": { docs } }, { git: false }).root);
  expect(() => load({ remote: "https://key:hunter2@store.example/docs" })).toThrow(
    /^(?!.*hunter2).*no keys in it/,
  );
  expect(() => load({ secretAccessKey: "x" })).toThrow("unknown key");
});

it("pushes nothing to a server that ignores conditions", async () => {
  const written = [];
  const { remote } = await serve((request, response) => {
    if (request.method === "PUT") written.push(request.url);
    response.writeHead(request.method === "GET" ? 404 : 200).end();
  });
  const { add, database } = createKnowledge();
  add("Log");
  await expect(syncRows(database, openBucket(remote, undefined, KEYS))).rejects.toThrow(
    "does not enforce conditional writes",
  );
  expect(written).toEqual(Array(3).fill(expect.stringContaining("/probe-")));
});

it.each([
  ["demands a condition on every write", { demandsCondition: true }],
  ["matches only an ETag without quotes", { matches: (given, hash) => given === hash }],
])("pushes again and again to a store that %s", async (_, options) => {
  const { remote, objects } = await serveStore(options);
  const [a, b] = [createKnowledge(), createKnowledge()];
  for (const [index, { add, database }] of [a, a, b, a].entries()) {
    add(`Log ${index}`);
    expect(await syncRows(database, openBucket(remote, undefined, KEYS))).toMatchObject({ pushed: 1 });
  }
  expect([a.list().length, [...objects.keys()]]).toEqual([4, ["/bucket/docs.json.gz"]]);
});

it.each([
  ["matches no ETag", () => false, "refuses a write whose If-Match names the right ETag"],
  ["refuses a quoted ETag and ignores a bare one", (given) => !given.startsWith('"'), "does not enforce"],
])("pushes nothing to a store that %s", async (_, matches, message) => {
  const { remote, objects } = await serveStore({ matches });
  const { add, database } = createKnowledge();
  add("Log");
  await expect(syncRows(database, openBucket(remote, undefined, KEYS))).rejects.toThrow(message);
  expect(objects.size).toBe(0);
});

it.each([
  ["drops the connection", (request) => request.socket.destroy(), "Could not reach"],
  ["redirects", (_, response) => response.writeHead(301, { location: "/elsewhere" }).end(), "docs.region"],
])("explains a server that %s", async (_, handle, message) => {
  const { remote } = await serve(handle);
  await expect(syncRows(createKnowledge().database, openBucket(remote, undefined, KEYS))).rejects.toThrow(
    message,
  );
});

it("starts a session while the server has yet to answer", async () => {
  const { server, remote } = await serve(() => {});
  const project = createProject({ "guardlint.config.json": { docs: { remote } } });
  const requested = once(server, "request");
  // This process is blocked while the hook runs, so the hook ends before the server can say anything.
  expect(
    project.hook({ hook_event_name: "SessionStart" }, { env: { ...KEYS, GUARDLINT_NO_WORKER: "1" } }).status,
  ).toBe(0);
  const [, response] = await requested;
  response.writeHead(403).end();
  await expect.poll(() => project.read(".git/guardlint/docs-pull.log"), { timeout: 60_000 }).toContain("403");
});

it("converges, and drops only text that someone saw and replaced, in any order of edits and syncs", () => {
  const step = fc.record({
    machine: fc.nat(2),
    act: fc.constantFrom("edit", "edit", "remove", "pull", "push"),
    pick: fc.nat(),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: "max" }), (steps) => {
      const first = createRow("first", { body: "base" });
      let remote = new Map([[first.id, first]]);
      const machines = [0, 1, 2].map(() => new Map(remote));
      const wanted = new Set(["base"]);
      const pull = (rows) => {
        for (const theirs of remote.values()) {
          const { row, copy } = mergeRow(rows.get(theirs.id), theirs);
          for (const kept of copy ? [row, copy] : [row]) rows.set(kept.id, kept);
        }
      };
      const push = (rows) => {
        pull(rows);
        remote = new Map(rows);
      };

      for (const [index, { machine, act, pick }] of steps.entries()) {
        const rows = machines[machine];
        const live = [...rows.values()].filter(isLive);
        const row = live[pick % live.length];
        if (act === "pull" || act === "push") (act === "pull" ? pull : push)(rows);
        else if (row) {
          wanted.delete(row.content.body);
          if (act === "edit") wanted.add(`text ${index}`);
          rows.set(row.id, reviseRow(row, act === "edit" ? { body: `text ${index}` } : undefined));
        }
      }
      [...machines, ...machines].forEach(push);
      for (const rows of machines) expect(rows).toEqual(remote);
      expect(
        [...remote.values()]
          .filter(isLive)
          .map(({ content }) => content.body)
          .sort(),
      ).toEqual([...wanted].sort());
    }),
    { seed: 6, numRuns: 300 },
  );
});
