import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isInside, joinPath, toRelative } from "../../../../src/platform/files/paths.ts";

test("paths join and compare as `node:path` has them, in any form", () => {
  const name = fc.constantFrom("a", "a", "ab", "..a", ".", "..", "");
  const absolute = fc.array(name, { maxLength: 4 }).map((names) => `/${names.join("/")}`);
  const property = fc.property(absolute, absolute, (folder, file) => {
    const names = path.relative(folder, file).split(path.sep);
    expect(joinPath(folder, file.slice(1))).toBe(path.join(folder, file.slice(1)));
    expect(toRelative(folder, file)).toBe(names.join("/"));
    expect(isInside(folder, file)).toBe(names[0] !== "..");
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
