import { expect, test } from "vitest";
import { isInside } from "../../../../src/platform/files/paths.ts";

test.each([
  ["/a", "/a", true],
  ["/a", "/a/.b/..c", true],
  ["/a", "/ab", false],
  ["/a/b", "/a", false],
  ["/", "/a", true],
  ["/a/", "/a", true],
  ["/a", "/a/../b", false],
  ["/a", "/a/..", false],
  ["/a/./b", "/a//b/c", true],
  ["a", "a/b", true],
])("isInside(%s, %s) is %s", (folder, file, expected) => {
  expect(isInside(folder, file)).toBe(expected);
});
