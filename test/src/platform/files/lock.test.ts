import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { createTemporaryFolder } from "../../../support/project.ts";

const STEPS = [
  "mkdirSync",
  "rmdirSync",
  "readdirSync",
  "statSync",
  "existsSync",
  "openSync",
  "writeFileSync",
  "renameSync",
  "rmSync",
];

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

/** A copy of the modules with leases of its own, as another process has. */
async function createWriter() {
  vi.resetModules();
  const { withLock } = await import("../../../../src/platform/files/lock.ts");
  const { removeFile, writeFile } = await import("../../../../src/platform/files/write.ts");
  const append = (file, letter) =>
    withLock(file, () => writeFile(file, fs.readFileSync(file, "utf8") + letter));
  return { withLock, removeFile, append };
}
const [first, second] = [await createWriter(), await createWriter()];

function createStore() {
  const file = path.join(createTemporaryFolder(), "store");
  fs.writeFileSync(file, "");
  return file;
}

function expire(file, date = new Date(0)) {
  if (fs.existsSync(`${file}.lock`)) fs.utimesSync(`${file}.lock`, date, date);
}

/** Runs `interrupt` right before the nth call to the disk, as if the caller were paused there. */
function pauseAt(step, interrupt) {
  for (const name of STEPS) {
    const real = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) => (--step === 0 && interrupt(), real(...args)));
  }
  syncBuiltinESMExports();
}

const leaveEmpty = (file) => fs.mkdirSync(`${file}.lock`);
const leaveHeld = (file) => (leaveEmpty(file), fs.writeFileSync(`${file}.lock/killed`, ""));

it.each([
  ["no lock", () => {}],
  ["an expired lock", leaveEmpty],
  ["a killed holder's lock", leaveHeld],
])(
  "keeps exactly the acknowledged writes wherever a writer is paused, starting from %s",
  async (_, leave) => {
    let step = 0;
    for (let successor = true; successor;) {
      const file = createStore();
      leave(file);
      expire(file);
      successor = undefined;
      pauseAt(++step, () => {
        expire(file);
        successor = second.append(file, "b");
      });
      await first.append(file, "a");
      vi.restoreAllMocks();
      syncBuiltinESMExports();
      await successor;
      const expected = successor ? "ab" : "a";
      expect([step, [...fs.readFileSync(file, "utf8")].sort().join("")]).toEqual([step, expected]);
      expect(fs.readdirSync(path.dirname(file))).toEqual(["store"]);
    }
    expect(step).toBeGreaterThan(10);
  },
);

it("waits for a lock that has not expired", async () => {
  const file = createStore();
  leaveEmpty(file);
  const waiting = first.append(file, "a");
  expect(fs.readFileSync(file, "utf8")).toBe("");
  expire(file, new Date(Date.now() + 3_600_000));
  await waiting;
  expect(fs.readFileSync(file, "utf8")).toBe("a");
});

it("stops a writer that lost its lock halfway, before it removes the file", async () => {
  const file = createStore();
  const stalled = first.withLock(file, async () => {
    first.removeFile(`${file}.part`);
    expire(file);
    await second.append(file, "b");
    first.removeFile(file);
  });
  await expect(stalled).rejects.toThrow("took over its lock");
  expect(fs.readFileSync(file, "utf8")).toBe("b");
});

it("deletes only a temporary file for an expired lease, whatever that names", async () => {
  const [file, other] = [createStore(), createStore()];
  leaveEmpty(file);
  fs.writeFileSync(`${file}.lock/stray`, `${other}\n`);
  expire(file);
  await first.append(file, "a");
  expect(fs.existsSync(other)).toBe(true);
});
