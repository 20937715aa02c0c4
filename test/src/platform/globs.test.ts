import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { createGlobMatcher } from "../../../src/platform/globs.ts";

const joined = (...pieces) => fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 });

test("ruling paths out by their ends changes no answer", () => {
  const glob = joined("a", "B", ".ts", "*", "**", "/", "./", "{a,b}", "!").map((pieces) => pieces.join(""));
  const file = joined("a", "b", "A", "aB", "a.ts", ".ts").map((names) => names.join("/"));
  const property = fc.property(glob, file, fc.boolean(), (pattern, relative, ignoreCase) => {
    const isMatch = picomatch(pattern, { dot: true, nocase: ignoreCase });
    expect(createGlobMatcher([pattern], { ignoreCase })(relative)).toBe(isMatch(relative));
  });
  fc.assert(property, { seed: 1, numRuns: 10_000 });
});

test.each([
  ["app/(tabs)/**", "app/(tabs)/index.tsx", "app/tabs/index.tsx"],
  ["app/[[...slug]]/*.tsx", "app/[[...slug]]/page.tsx", "app/s/page.tsx"],
  ["app/(a|b)/*", "app/b/page.tsx", "app/c/page.tsx"],
])("%s matches %s, and not %s", (glob, inside, outside) => {
  expect([inside, outside].map(createGlobMatcher([glob]))).toEqual([true, false]);
});
