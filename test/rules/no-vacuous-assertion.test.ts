import { describe, expect, it } from "vitest";
import { lintWithRule, readCases } from "../support/lint.ts";
import { lines, mark, unmark } from "../support/marked.ts";
import { createProject } from "../support/project.ts";

const project = createProject({}, { git: false });
const lint = (code, file = "src/cart.test.ts") => lintWithRule(project, "no-vacuous-assertion", file, code);
const inTest = (body) => `it("works", async () => { ${body} });`;

function expectMarked(marked, messageId) {
  const messages = lint(unmark(marked));
  expect(mark(unmark(marked), messages)).toBe(marked);
  expect(messages.filter((message) => message.messageId !== messageId)).toEqual([]);
}

/** Without marks, a whole line is the finding. */
const VACUOUS = {
  constant: `
    expect("a").toEqual(\`a\`)
    expect(1 + 1).toBe(2)
    expect(-1).toBeLessThan(0)
    expect({ a: [1] } as Cart).toStrictEqual({ a: [1] })
    expect([1]).not.toEqual([2])
    expect([1, 2]).toHaveLength(2)
    expect("abc").toContain("b")
    expect("abc").toMatch(/b/)
    expect([]).toBeInstanceOf(Array)
    expect(null).toBeNull()
    expect(undefined).toBeFalsy()
    expect({ total }).toBeTruthy()
    expect(a === b).toBeDefined()
    expect(typeof a).not.toBeNull()
    expect(typeof (() => {})).toBe("function")
    expect(\`id \${a}\`).toBeTruthy()
    expect(a || !a).toBe(true)
    expect(a === b || a !== b).toBe(true)
    expect(() => {}).not.toThrow()
    expect.soft(true, "why").toBe(true)
    expect(true).to.be.true
    expect([1]).to.deep.equal([1])
    expect(1).to.not.equal(2)
    "a".should.equal("a")
    expect([]).to.be.empty
    expect("a").to.be.a("string")
    expect({ a: 1 }).toHaveProperty("a")
    assert.isArray([])
    assert("the total is right")
    assert.isTrue(true)
    assert.deepEqual([], [])
    assert.notEqual(1, 2)
    const done = true; «expect(done).toBe(true)»
    const rows = []; fill(rows); «expect(rows).toBeDefined()»`,
  selfComparison: `
    expect(cart.items[0]!.id).toEqual(cart.items[0].id)
    expect(rows[i]).to.eql(rows[i])
    expect(total).toBeGreaterThanOrEqual(total)
    expect(total === total).toBe(true)
    assert.strictEqual(this.total, this.total)
    const actual = sum(); const expected = actual; «expect(actual).toEqual(expected)»`,
  alwaysInRange: `
    expect(search().length).toBeGreaterThan(-1)
    expect(rows.length).not.toBeLessThan(0)
    expect(rows.length >= 0).toBe(true)
    expect(rows.length).to.be.at.least(0)
    expect(rows.indexOf(a)).toBeGreaterThanOrEqual(-1)
    assert.ok(0 <= rows.length)
    expect(rows?.length ?? 0).toBeGreaterThanOrEqual(0)
    const ids = new Set(); «expect(ids.size).toBeGreaterThanOrEqual(0)»`,
  fallback: `
    expect(isPaid(order) || true).toBe(true)
    expect(name || "none").toBeTruthy()
    expect(name ?? "").toBeDefined()
    assert(ok || true)`,
  neverFresh: `
    expect(rows).not.toBe([])
    assert.notStrictEqual(cart, { total })`,
  locator: `
    expect(page.locator("h1")).toBeTruthy()
    expect(await page.locator("li").filter({ hasText }).first()).toBeDefined()
    const row = page.locator("tr"); «expect(row.getByRole("cell")).not.toBeNull()»`,
  promise: `
    expect(fetch(url)).toBeTruthy()
    expect(load().then(parse).catch(log)).toBeDefined()
    expect(page.locator("h1").isVisible()).toBeTruthy()
    expect(screen.findByText("Hi")).not.toBeNull()
    assert(Promise.all(jobs))
    async function load() {} const user = load(); «expect(user).toBeDefined()»
    const isPaid = async () => false; «expect(isPaid()).toBeTruthy()»`,
  query: `
    expect(screen.queryByText("Hi")).toBeDefined()
    expect(container.querySelector("h1")).toBeDefined()
    const { queryByTestId } = render(app); const found = queryByTestId("a"); «expect(found).toBeDefined()»
    let view; view = await renderApp(); «expect(view.queryByRole("tab")).toBeDefined()»`,
  list: `
    expect(within(row).queryAllByRole("cell")).not.toBeUndefined()
    expect(screen.queryAllByText("Hi")).toBeTruthy()
    expect(container.querySelectorAll("h1")).not.toBeNull()`,
  noMatcher: `
    expect(total).toBeDefined
    expect(total).not
    expect(total).to.equal
    await «expect(load()).resolves»`,
  swallowed: `
    try { «expect(total).toBe(3)»; const a = 1; «assert.match(b, /a/)»; } catch {}
    try { await «expect(load()).resolves.toBe(1)»; } catch (error) { console.log(error); } finally { close(); }
    try { «expect(total).toBe(3)»; } catch { return; }
    await load().then((a) => { «expect(a).toBe(1)»; }).catch(() => {})
    await «expect(heading).toBeVisible()».catch(() => {})
    await «expect(load()).resolves.toBe(1)».catch((error) => console.log(error))
    await «expect.poll(count).toBe(1)».catch(() => null)
    return «assert.rejects(load())».catch(function () { return false; })
    await waitFor(() => «expect(total).toBe(3)»).catch(() => {})`,
};

it.each(readCases("rules.jsonl").filter(({ rule }) => rule === "vacuous"))("$why", (sample) => {
  expect(lint(sample.code, sample.filename).map(({ fatal }) => fatal)).toEqual(
    Array(sample.expect).fill(undefined),
  );
});

describe.each(Object.entries(VACUOUS))("%s", (messageId, cases) => {
  it.each(lines(cases))("%s", (line) =>
    expectMarked(inTest(line.includes("«") ? line : `«${line}»`), messageId),
  );
});

describe("an assertion that can fail", () => {
  it.each(
    lines(`
      expect(true).toBe(false); assert(false); assert.fail("unreachable"); expect([]).toBe([])
      expect("a@b.c").toMatch(EMAIL); expect(true).toBe(isPaid); expect(3).toEqual(total())
      expect(a).not.toBe(a); assert(a !== a); expect(a).toBeGreaterThan(a)
      expect(get()).toBe(get()); expect(a.b).toBe(a.c); expect(a[i++]).toBe(a[i++]); expect(a[i]).toBe(a.i)
      const before = cart.total; add(); expect(cart.total).toBe(before)
      let count = 0; const before = count; on(() => count++); expect(count).toBe(before); expect(count).toBe(0)
      const cart = { total: 0 }; add(cart); expect(cart).toEqual({ total: 0 }); expect([cart]).toEqual([{ total: 0 }])
      const first = {}; expect(get(first)).not.toBe(first)
      expect([a]).toEqual([1]); expect({ ...a }).toEqual({}); expect([...a]).toHaveLength(0)
      expect({ a: undefined }).not.toEqual({}); assert.notEqual(1, "1"); assert.equal(1, "1")
      expect(rows?.length).toBeGreaterThanOrEqual(0); expect(file.size).toBeGreaterThanOrEqual(0)
      expect(rows.indexOf(a)).toBeGreaterThanOrEqual(0); expect(rows.length).toBeLessThanOrEqual(0)
      expect(a ?? true).toBe(true); expect(a || 0).toBe(0); expect(a ?? "b").toBeTruthy(); expect(a && true).toBeTruthy()
      expect(\`\${a}\`).toBeTruthy(); expect(new Cart()).toBeDefined()
      await expect(async () => load()).resolves.toBeDefined(); expect(1).toBeMyMatcher(1)
      expect({ a }).to.have.property("a").that.is.ok; expect(spy).to.have.been.calledOnce; expect(a).to.be.empty
      const that = expect(a); that.toBe(1); expect.assertions(1); expect.hasAssertions()
      try { expect(a).toBe(1); } catch (error) { report(); throw error; }
      try { expect(a).toBe(1); } catch { expect(a).toBe(2); }
      try { load(); } catch (error) { expect(error).toBe(a); }
      try { expect(a).toBe(1); passed = true; } catch {} expect(passed).toBe(false)
      try { assert(a); } catch { return; } throw new Error("should have failed")
      while (retry()) { try { expect(a).toBe(1); } catch {} }
      expect(screen.getByText("Hi")).toBeTruthy(); expect(screen.queryByText("Hi")).toBeTruthy()
      const page = render(app); expect(page.getByText("Hi")).toBeDefined(); expect(page.queryByText("a")).not.toBeNull()
      expect(await screen.findByText("Hi")).toBeDefined(); expect(await page.locator("a").isVisible()).toBeTruthy()
      expect(books.findByTitle("a")).toBeDefined(); expect(db.queryByRole("a")).toBeDefined(); expect(di.locator("db")).toBeTruthy()
      expect(row?.querySelector("a")).toBeDefined(); expect(page.title()).toBeTruthy(); expect(page.locator("a")).toBeVisible()
      async function load() {} expect(load()).toBeInstanceOf(Promise); expect(load()).not.toBe(load()); await expect(load()).resolves.toBeTruthy()
      const fetch = () => null; expect(fetch()).toBeTruthy(); await expect.poll(() => a).toBeTruthy()
      const isShown = await expect(a).toBeVisible().then(() => true).catch(() => false); expect(isShown).toBe(true)
      const failure = await expect(a).toBeVisible().catch(() => 1); await expect(a).toBeVisible().catch(() => page.reload())
      await expect(a).toBeVisible().catch((error) => { throw error; }); await expect.soft(a).toBeVisible().catch(() => {})
      try { expect.soft(a).toBe(1); on(() => expect(a).toBe(1)); } catch {}
    `),
  )("%s", (line) => expectMarked(inTest(line)));

  it.each(
    lines(`
      const SIZE = 8; export function check() { assert(SIZE > 4); }
      it("caches its getter", () => { expect(cart.summary).toBe(cart.summary); });
    `),
  )("%s", (line) => expectMarked(line));
});

it("lets code outside tests log a broken assumption", () => {
  const code = "function check(a) { try { assert(a); } catch (error) { console.warn(error); } }";
  expect(["src/check.ts", "test/check.ts"].map((file) => lint(code, file).length)).toEqual([0, 1]);
});

it.each(
  lines(`
    import { test, expect } from "./fixtures"; test("a", async ({ page }) => { «expect(page.getByText("a")).toBeTruthy()»; expect(page.url()); });
    import { expect } from "@playwright/test"; class Cart { check() { «expect(this.page.getByRole("row")).toBeDefined()»; } }
    import { expect } from "@playwright/test"; «expect(popup.getByLabel("a")).toBeTruthy()»; expect(cartPage.count()).toBeTruthy();
  `),
)("knows a Playwright page: %s", (line) => expectMarked(line, "locator"));

describe("bindings", () => {
  it.each(
    lines(`
      import { expect as check } from "@jest/globals"; «check(1).toBe(1)»;
      import * as chai from "chai"; const { expect } = chai; «expect(1).to.equal(1)»; «chai.assert.isOk(1)»;
      import chai from "chai"; const check = chai.expect; «check(1).to.be.ok»;
      import { strict as assert, equal } from "node:assert"; «assert(1)»; «equal(1, 1)»;
      const { ok } = require("assert").strict; «ok(1)»;
      import assert = require("assert"); «assert.strict.ok(1)»;
      const { expect } = await import("vitest"); «expect(1).toBe(1)»;
      it.concurrent("a", ({ expect }) => { «expect(1).toBe(1)»; });
      test("a", (t) => { «t.assert.ok(1)»; });
      import { expect } from "./parser"; expect("("); expect(1).toBe(1);
      import assert from "tiny-invariant"; assert(true); console.assert(true);
      function parse(expect) { expect("("); lexer.expect(")"); request(app).expect(200); }
      function expect(token) {} expect("(");
      it.each(rows)("a", ({ expect }) => { expect(1); });
      const a = b, b = a; a(1); expect(a).toBe(1);
    `),
  )("%s", (line) => expectMarked(line, "constant"));
});
