import { expect, test } from "vitest";
import { createGlobMatcher, withForwardSlashes } from "../../../src/platform/globs.ts";

test.each([
  ["app/(tabs)/**", "app/(tabs)/index.tsx", "app/tabs/index.tsx"],
  ["app/[[...slug]]/*.tsx", "app/[[...slug]]/page.tsx", "app/s/page.tsx"],
  ["app/(a|b)/*", "app/b/page.tsx", "app/c/page.tsx"],
])("%s matches %s, and not %s", (glob, inside, outside) => {
  expect([inside, outside].map(createGlobMatcher([glob]))).toEqual([true, false]);
});

test.each([
  [String.raw`infra\**`, "infra/prod/main.tf"],
  [String.raw`infra\\*.tf`, "infra/main.tf"],
  [String.raw`infra/prod\**`, "infra/prod/main.tf"],
  [String.raw`apps\*\.env`, "apps/web/.env"],
  [String.raw`app\(tabs)\[id].tsx`, "app/(tabs)/[id].tsx"],
  [String.raw`app/\[id\]/**`, "app/[id]/page.tsx"],
  [String.raw`routes/\+page\.ts`, "routes/+page.ts"],
])("%s, typed with backslashes, matches %s", (glob, file) => {
  expect([file, "other/file"].map(createGlobMatcher([withForwardSlashes(glob)]))).toEqual([true, false]);
});
