import { expect, it } from "vitest";
import { getEarnedPoints } from "./earn";

it("rounds down", () => {
  expect(getEarnedPoints(199)).toBe(1);
});
