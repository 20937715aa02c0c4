import { once } from "node:events";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { countLocalOnlyRows } from "../../../../src/workflow/knowledge/status.ts";
import { openBucket } from "../../../../src/workflow/knowledge/sync/bucket.ts";
import { syncRows } from "../../../../src/workflow/knowledge/sync/sync.ts";
import { hasMinio, startMinio } from "../../../support/minio.ts";
import { serve } from "../../../support/serve.ts";
import { createKnowledge } from "./support.ts";

describe.skipIf(!hasMinio && !process.env.CI)(
  "docs sync against a real MinIO (needs `minio` on PATH)",
  () => {
    let minio;
    let teams = 0;
    beforeAll(async () => {
      minio = await startMinio();
      await minio.request("PUT", "team");
    });
    afterAll(() => minio?.stop());

    /** Machines that share a prefix of their own. */
    function createTeam(size, files = {}) {
      const prefix = `team/팀 ${++teams}+a`;
      const remote = `s3://${prefix}`;
      const machines = Array.from({ length: size }, () => {
        const machine = createKnowledge({ "guardlint.config.json": { docs: { remote } }, ...files });
        const bucket = openBucket(remote, undefined, minio.env);
        return { ...machine, bucket, sync: (options) => syncRows(machine.database, bucket, options) };
      });
      const settle = async () => {
        for (const machine of [...machines, ...machines]) await machine.sync();
        for (const machine of machines) expect(machine.list()).toEqual(machines[0].list());
      };
      return { machines, settle, key: `${prefix.replace("+", "%2B")}/docs.json.gz` };
    }

    it("shares rows, and then asks by ETag and sends nothing", async () => {
      const [a, b] = createTeam(2).machines;
      a.add("배포 기록");
      expect(countLocalOnlyRows(a.repository)).toBe(1);
      expect([await a.sync(), await b.sync()]).toMatchObject([
        { pulled: 0, pushed: 1 },
        { pulled: 1, pushed: 0 },
      ]);
      expect(await b.search("배포를")).toHaveLength(1);
      expect([a, b].map(({ repository }) => countLocalOnlyRows(repository))).toEqual([0, 0]);

      const send = vi.spyOn(a.bucket, "send");
      await a.sync();
      expect(send.mock.settledResults).toMatchObject([{ value: { status: 304 } }]);
    });

    const edit = (markdown) => (machine, id) => machine.edit(id, { markdown });
    const remove = (machine, id) => machine.remove(id);
    const rest = () => {};

    it.each([
      ["one edits", edit("A"), rest, ["A"]],
      ["one removes", remove, rest, []],
      ["both add", (machine) => machine.add("A"), (machine) => machine.add("B"), ["A", "B", "base"]],
      ["both edit", edit("A"), edit("B"), ["A", "B"]],
      ["both make the same edit", edit("A"), edit("A"), ["A"]],
      ["both remove", remove, remove, []],
      ["the first removes and the second edits", remove, edit("B"), ["B"]],
      ["the first edits and the second removes", edit("A"), remove, ["A"]],
    ])("loses nothing when, offline, %s", async (_, first, second, bodies) => {
      const { machines, settle } = createTeam(2);
      const id = machines[0].add("Log", "base");
      await settle();
      first(machines[0], id);
      second(machines[1], id);
      await settle();
      expect(machines[1].getBodies()).toEqual(bodies);
    });

    it("reports a conflict once, and ties the copy to its row", async () => {
      const {
        machines: [a, b],
        settle,
      } = createTeam(2);
      const id = a.add("Log");
      await settle();
      a.edit(id, { markdown: "A" });
      b.edit(id, { markdown: "B" });
      await a.sync();
      const { conflicts } = await b.sync({ pullOnly: true });
      expect(countLocalOnlyRows(b.repository)).toBe(1);
      expect((await b.sync()).conflicts).toEqual([]);
      expect(conflicts).toEqual([{ id, copy: b.list({ conflicts: true })[0].id }]);
      expect([b.show(id).body, b.neighbors(id)]).toEqual(["A", { Log: ["conflicts with"] }]);
    });

    it("makes one row of a file that both machines imported", async () => {
      const { machines, settle } = createTeam(2, { "docs/a.md": "one" });
      for (const machine of machines) machine.import("docs");
      await settle();
      expect(machines[0].getBodies()).toEqual(["one"]);
    });

    it("shows each machine its own text of an imported file, and makes no conflict of that", async () => {
      const { machines, settle } = createTeam(2, { "docs/a.md": "text" });
      for (const machine of machines) machine.import("docs");
      await settle();
      for (const [index, machine] of machines.entries()) {
        machine.project.write({ "docs/a.md": `text ${index}` });
        await machine.refresh();
      }
      for (const [index, machine] of [...machines.entries(), ...machines.entries()]) {
        await machine.sync();
        expect(await machine.search("text")).toMatchObject([{ snippet: `text ${index}` }]);
      }
    });

    it("merges after a lost race, and keeps an edit made during the upload for the next push", async () => {
      const {
        machines: [a, b],
        settle,
      } = createTeam(2);
      const id = a.add("A");
      b.add("B");
      const { send } = a.bucket;
      const interruptions = [() => b.sync(), () => a.edit(id, { markdown: "A2" })];
      a.bucket.send = async (method, name, request) => {
        if (method === "PUT" && name === "docs.json.gz") await interruptions.shift()?.();
        return send(method, name, request);
      };
      expect(await a.sync()).toMatchObject({ pulled: 1, pushed: 1 });
      expect(countLocalOnlyRows(a.repository)).toBe(1);
      await settle();
      expect(b.getBodies()).toEqual(["A2", "B"]);
    });

    it.each([
      ["closed before the store sees the request", false, ({ socket }) => socket.destroy()],
      ["reset before the store sees the request", false, ({ socket }) => socket.resetAndDestroy()],
      ["closed after the store has acted", true, ({ socket }) => socket.destroy()],
      [
        "closed in the middle of the answer",
        true,
        ({ socket }) => socket.end("HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nhalf"),
      ],
    ])("syncs when every other connection is %s", async (_, reachesStore, drop) => {
      let requests = 0;
      const { endpoint } = await serve(async (request, response) => {
        const isDropped = ++requests % 2 === 1;
        if (isDropped && !reachesStore) return drop(request);
        const { method, headers, url } = request;
        const forwarded = http.request(minio.endpoint + url, { method, headers, agent: false });
        const [answer] = await once(forwarded.end(await buffer(request)), "response");
        const body = await buffer(answer);
        if (isDropped) drop(request);
        else response.writeHead(answer.statusCode, answer.headers).end(body);
      });
      const { machines, settle } = createTeam(2);
      const [a, b] = machines;
      const bucket = openBucket(a.bucket.url.replace(minio.endpoint, endpoint), undefined, minio.env);
      const id = a.add("Log", "base");
      await syncRows(a.database, bucket);
      b.add("B");
      await b.sync();
      a.edit(id, { markdown: "A" });
      expect(await syncRows(a.database, bucket)).toMatchObject({ pulled: 1, conflicts: [] });
      expect(countLocalOnlyRows(a.repository)).toBe(0);
      await settle();
      expect(b.getBodies()).toEqual(["A", "B"]);
    });

    it("keeps every row and every edit of eight writers that race", async () => {
      const { machines, settle } = createTeam(8);
      const race = async () => {
        const reports = await Promise.all(machines.map((machine) => machine.sync()));
        expect(reports.map(({ pushed }) => pushed)).toEqual(Array(8).fill(1));
      };
      const [id] = machines.map((machine, index) => machine.add(`row ${index}`));
      await race();
      for (const machine of machines) await machine.sync({ pullOnly: true });
      expect(machines.map((machine) => machine.list().length)).toEqual(Array(8).fill(8));

      machines.forEach((machine, index) => machine.edit(id, { markdown: `edit ${index}` }));
      await race();
      await settle();
      const expected = machines
        .flatMap((_, index) => [`edit ${index}`, `row ${index}`])
        .filter((body) => body !== "row 0");
      expect(machines[0].getBodies()).toEqual(expected.sort());
    });

    it.each([
      ["noise", () => "noise", "corrupt"],
      ["empty", () => "", "corrupt"],
      ["cut short", (bytes) => bytes.subarray(0, -9), "corrupt"],
      ["of another shape", () => gzipSync('{"version":1,"rows":[{"id":1}]}'), "not valid"],
      ["newer", () => gzipSync('{"version":2}'), "format version 2"],
    ])("keeps good rows, and the object, when the download is %s", async (_, damage, message) => {
      const {
        machines: [a],
        key,
      } = createTeam(1);
      const download = async () => Buffer.from(await (await minio.request("GET", key)).arrayBuffer());
      a.add("Shared");
      await a.sync();
      a.add("Local");
      const damaged = Buffer.from(damage(await download()));
      await minio.request("PUT", key, damaged);
      await expect(a.sync()).rejects.toThrow(message);
      expect([a.getBodies(), await download()]).toEqual([["Local", "Shared"], damaged]);

      await minio.request("DELETE", key);
      expect(await a.sync()).toMatchObject({ pushed: 2 });
    });

    it("pushes no row that was damaged on the disk", async () => {
      const [a] = createTeam(1).machines;
      const id = a.add("Log", "sound");
      a.database.run("UPDATE rows SET data = replace(data, 'sound', 'soond')");
      await expect(a.sync()).rejects.toThrow(`Row ${id} of docs.db is damaged`);
      a.edit(id, { markdown: "mended" });
      expect(await a.sync()).toMatchObject({ pushed: 1 });
    });

    it("sends everything to a new remote, given as an address, and leaves no probe", async () => {
      const [a] = createTeam(1).machines;
      a.add("Log");
      await a.sync();
      await minio.request("PUT", "other");
      expect(
        await syncRows(a.database, openBucket(`${minio.endpoint}/other`, undefined, minio.env)),
      ).toMatchObject({ pushed: 1 });
      expect((await (await minio.request("GET", "other")).text()).match(/<Key>[^<]*/g)).toEqual([
        "<Key>docs.json.gz",
      ]);
    });

    it.each([
      ["s3://absent", {}, "NoSuchBucket"],
      ["s3://team", { AWS_SECRET_ACCESS_KEY: "wrong" }, "Check the keys"],
    ])("explains a refusal by %s", async (remote, env, message) => {
      const bucket = openBucket(remote, undefined, { ...minio.env, ...env });
      await expect(syncRows(createKnowledge().database, bucket)).rejects.toThrow(message);
    });

    it("pulls in the background at session start, and pushes nothing", async () => {
      const [a, b] = createTeam(2).machines;
      a.add("Shared");
      await a.sync();
      b.add("Private");
      const env = { ...minio.env, GUARDLINT_NO_WORKER: "1" };
      expect(b.project.hook({ hook_event_name: "SessionStart" }, { env }).status).toBe(0);
      await expect
        .poll(() => b.project.read(".git/guardlint/docs-pull.log"), { timeout: 60_000 })
        .toBe("1 pulled, 0 pushed.\n");
      expect(b.getBodies()).toEqual(["Private", "Shared"]);
    });
  },
);
