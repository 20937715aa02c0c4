import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isInside, toRelative } from "../../../src/files/paths.ts";

test("paths compare as `path.relative` has them, in any form", () => {
  const name = fc.constantFrom("a", "a", "ab", "..a", ".", "..", "");
  const absolute = fc.array(name, { maxLength: 4 }).map((names) => `/${names.join("/")}`);
  const property = fc.property(absolute, absolute, (folder, file) => {
    const names = path.relative(folder, file).split(path.sep);
    expect(toRelative(folder, file)).toBe(names.join("/"));
    expect(isInside(folder, file)).toBe(names[0] !== "..");
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
