import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadConfigOrDefaults } from "../../../../src/project/config/load.ts";
import { createPathMatcher } from "../../../../src/workflow/ledger/patterns.ts";
import { computeRisk } from "../../../../src/workflow/ledger/risk.ts";

describe("scope patterns", () => {
  it.each([
    ["app/(tabs)/[id].tsx", "app/(tabs)/[id].tsx", "app/tabs/i.tsx"],
    ["app/(tabs)/**", "app/(tabs)/a/[id].tsx", "app/tabs/a.tsx"],
    ["app/[id]/*.tsx", "app/[id]/edit.tsx", "app/i/edit.tsx"],
    ["app/**/[...rest].tsx", "app/a/[...rest].tsx", "app/a/r.tsx"],
    ["app/(a,b)/*+api.ts", "app/(a,b)/user+api.ts", "app/(a,b)/userapi.ts"],
    ["app/\\(tabs\\)/\\[id\\].tsx", "app/(tabs)/[id].tsx", "app/tabs/id.tsx"],
    ["src/cart", "src/cart/deep/a.ts", "src/cart-old/a.ts"],
    ["./src/cart/", "src/cart/.env", "src/carts"],
    ["/src/a.ts", "src/a.ts", "src/a.tsx"],
    ["src\\cart\\a.ts", "src/cart/a.ts", "src/cart/b.ts"],
    ["src/*.{ts,tsx}", "src/a.tsx", "src/a/b.ts"],
    ["src/**/*.[jt]s?(x)", "src/a/b.jsx", "src/a/b.css"],
    ["src/장바구니/**".normalize("NFD"), "src/장바구니/a b.ts", "src/주문/a.ts"],
  ])("%s covers %s and not %s", (pattern, inside, outside) => {
    expect([inside, outside].map(createPathMatcher([pattern]))).toEqual([true, false]);
  });

  it("takes an entry with ! away, and adds nothing for it", () => {
    const matches = createPathMatcher(["src", "!src/db"]);
    expect(["src/a.ts", "src/db/a.ts", "lib/a.ts"].map(matches)).toEqual([true, false, false]);
  });

  it("takes the characters of route names literally, in a glob too", () => {
    const name = fc
      .array(fc.constantFrom(..."ab()[]+$^- 가"), { minLength: 1, maxLength: 8 })
      .map((chars) => chars.join(""));
    const property = fc.property(name, name, (folder, other) => {
      const matches = createPathMatcher([`app/${folder}/**/*.tsx`]);
      expect(matches(`app/${folder}/x/a.tsx`)).toBe(true);
      expect(matches(`app/${other}/x/a.tsx`)).toBe(other === folder);
    });
    fc.assert(property, { seed: 5, numRuns: 500 });
  });
});

describe("risk", () => {
  const { seams } = loadConfigOrDefaults(undefined).config.ledger;

  it.each([
    "drizzle/0001_init.sql",
    "db/migrations",
    "src/db/schema.ts",
    "src/api/**",
    "app/cart+api.ts",
    "app/(auth)/login.tsx",
    "src/lib/auth.ts",
    "src/features/payments/*.ts",
    "infra/main.tf",
    "packages/shared/src/money.ts",
    "src/{cart,auth}/**",
    "**",
    ".",
  ])("%s is a seam by default", (scope) => {
    expect(computeRisk(["README.md", scope], seams)).toBe("seam");
  });

  it.each([
    "src/cart/**",
    "src/cart",
    "app/(tabs)/[id].tsx",
    "src/author/*.ts",
    "src/rapid.ts",
    "*.md",
    "packages/app/src/cart/",
    "packages/ui/**",
  ])("%s is interior by default", (scope) => {
    expect(computeRisk([scope], seams)).toBe("interior");
  });

  it.each([
    ["src", "src/db/**", "seam"],
    ["src/**/*.ts", "src/db/**", "seam"],
    ["src/*/index.ts", "src/db/*.ts", "seam"],
    ["src/**", "src/**/schema.ts", "seam"],
    ["src/db/a.ts", "src/db", "seam"],
    ["db/*.sql", "**/*.sql", "seam"],
    ["src/*.ts", "src/db/**", "interior"],
    ["src/**/*.css", "src/db/*.ts", "interior"],
    ["src/dbx/**", "src/db/**", "interior"],
  ])("%s against the seam %s is %s", (scope, seam, risk) => {
    expect(computeRisk([scope], [seam])).toBe(risk);
  });

  it("counts the files that a wide scope holds", () => {
    expect(computeRisk(["src/**"], seams, ["src/cart.ts", "lib/auth/a.ts"])).toBe("interior");
    expect(computeRisk(["src/**"], seams, ["src/auth/a.ts"])).toBe("seam");
  });
});
