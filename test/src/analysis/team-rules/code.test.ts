import fc from "fast-check";
import { format } from "prettier";
import { describe, expect, it } from "vitest";
import { find } from "./support.ts";

const REACT = "code: useMemo($$$)\nfrom: react";

/** Each rule with code that it reports once, and code that it passes. */
const CASES = [
  [
    "code: $DB.findMany({ include: $_ })",
    [
      "db.a.findMany({ where, include: { b: true } })",
      'db?.a!["findMany"]<T>(({ "include": x, take: 1 }) as A)',
      "a.findMany({ include })",
    ],
    [
      "db.findMany({ select: { include: 1 } })",
      "db.findMany(include)",
      "db.findMany({ [include]: 1 })",
      "'db.findMany({ include: 1 })'",
    ],
  ],
  [
    "code: JSON.parse($A)",
    [
      "JSON?.parse(x)",
      "globalThis.JSON.parse(/* a */ x)",
      "const { parse } = JSON; parse(x)",
      "(JSON as any).parse(x)",
    ],
    [
      "const JSON = a; JSON.parse(x)",
      "function f(JSON) { JSON.parse(x) }",
      "JSON.parse(x, y)",
      "a.JSON.parse(x)",
      "parse(x)",
    ],
  ],
  [
    "code: process.env.$_",
    ["process.env.A", "process.env['A']", "import process from 'node:process'; process.env.A"],
    ["a.env.A"],
  ],
  [
    "code: localStorage",
    ["localStorage.a()", "window.localStorage.a()", "f({ localStorage })"],
    ["a.localStorage", "f({ localStorage: 1 })", "const localStorage = 1"],
  ],
  [
    REACT,
    [
      "import { useMemo as m } from 'react'; m<T>(f, [])",
      "import React from 'react'; React.useMemo(f)",
      "import * as R from 'react'; const { useMemo } = R; useMemo()",
      "require('react').useMemo(f)",
    ],
    [
      "import { useMemo } from 'preact'; useMemo(f)",
      "import { useMemo } from 'react'; function f(useMemo) { useMemo() }",
      "import { useRef as useMemo } from 'react'; useMemo()",
    ],
  ],
  [
    "code: useMemo\nfrom: react",
    ["import { useMemo } from 'react'; f(useMemo)"],
    ["import { useMemo } from 'react'"],
  ],
  [
    "code: <Image />\nfrom: next/image",
    ["import Img from 'next/image'; <Img src='a'></Img>"],
    ["import { Image } from 'expo'; <Image />"],
  ],
  [
    "code: axios.$M($$$)\nfrom: axios",
    ["import http from 'axios'; http.get(a)"],
    ["const axios = f(); axios.get(a)"],
  ],
  [
    "code: z.any()\nfrom: zod",
    ["import { z } from 'zod'; z.any()", "import * as z from 'zod'; z.any()"],
    ["z.any()"],
  ],
  [
    "code: $F($$$)\nfrom: lodash\nwhere: { F: ^(get|set)$ }",
    ["import _ from 'lodash'; _.get(a)"],
    ["import { map } from 'lodash'; map(a)"],
  ],
  ["code: (history) => history.back()", ["f((history) => history.back())"], ["f((a) => history.back())"]],
  [
    "code: process.env.$K\nwhereNot: { K: ^NODE_ENV$ }",
    [
      "const { A } = process.env; f(A, A)",
      "const { A: b = 1 } = process.env",
      "const a = process.env.A; f(a)",
    ],
    ["const { NODE_ENV } = process.env", "const { A } = other.env"],
  ],
  [
    "code: console.$M($$$)\nwhereNot: { M: ^warn$ }",
    ["const { log } = console; log(1)"],
    ["const { warn } = console; warn()"],
  ],
  ["code: window.localStorage", ["localStorage.a()", "window.localStorage.a()"], ["a.localStorage"]],
  ["code: window.$_", ["window.a"], ["fetch(a)"]],
  [
    "code: React.useMemo($$$)\nfrom: react",
    ["import { useMemo } from 'react'; useMemo(f)"],
    ["import { useId } from 'react'; useId()"],
  ],
  [
    "code: React.FC\nfrom: react",
    ["import React from 'react'; let A: React.FC<P>", "import type { FC } from 'react'; let A: FC"],
    ["type FC = 1; let A: FC"],
  ],
  ["code: <button>", ["<button a='1'>b</button>"], ["<Button />"]],
  ["code: $A.forEach(async ($$$) => { $$$ })", ["a.forEach(async (b) => await b)"], ["a.forEach((b) => b)"]],
  [
    "code: new Promise(($R) => setTimeout($R, $_))",
    ["new Promise<void>((r) => { setTimeout(r, 1); })", "new Promise((r) => { return setTimeout(r, 1) })"],
    ["new Promise((r) => { setTimeout(r, 1); f() })"],
  ],
  ["code: ($$$) => { return $_ }", ["f(() => { return 1 })"], ["f(() => 1)"]],
  ["code: React.FC<$_>", ["const A: React.FC<P> = f"], ["const A: React.FC = f"]],
  [
    "code: $A === $A",
    ["a.b === a?.['b']", "f('x') === (f(\"x\"))"],
    ["a === b", "x === 'x'", "(a + b) * c === a + b * c"],
  ],
  ["code: f('a', 1)", ["f(`a`, 1.0)"], ["f('b', 1)", "f('a', '1')"]],
  ["code: f($$$, $L)\nwhere: { L: ^last$ }", ["f(last)", "f(a, b, 'last')"], ["f(last, a)", "f()"]],
  ["code: $_ as unknown as $_", ["(a as unknown) as B"], ["a as B", "a as any as B"]],
  ["code: $X!", ["a!.b"], ["a?.b"]],
  ["code: $X?.length", ["a?.length"], ["a.length"]],
  ["code: any", ["let a: any", "f<any[]>()"], ["expect.any(A)"]],
  ["code: Record<string, any>", ["type A = Record<string, any>"], ["type A = Record<string, B>"]],
  ["code: enum $E { $$$ }", ["export const enum A { B, C }", "enum A {}"], ["type A = 1"]],
  ["code: interface $I {}", ["interface A {}"], ["interface A { b: 1 }"]],
  [
    "code: class $C extends Component { $$$ }",
    ["class A extends Component<P> { a() {} }", "x = class B extends Component {}"],
    ["class A {}"],
  ],
  ["code: export default $_", ["export default function a() {}", "export default 1"], ["export const a = 1"]],
  ["code: export * from $_", ["export * from './a'"], ["export { a } from './a'"]],
  [
    "code: import { $$$, a } from '$M'\nwhere: { M: ^x }",
    ["import d, { b, a as c } from 'xy'"],
    ["import { a } from 'y'"],
  ],
  [
    "code: throw new Error($$$)",
    ["function f() { throw new Error('a') }"],
    ["throw new AppError()", "new Error()"],
  ],
  [
    "code: 'catch ($_) {}'",
    ["try {} catch (e) { /* no */ }", "try {} catch {}"],
    ["try {} catch (e) { f() }"],
  ],
  [
    "code: if ($C) { return $_; }",
    ["function f() { if (a) return 1 }"],
    ["function f() { if (a) { g(); return 1 } }"],
  ],
  ["code: switch ($_) { $$$ }", ["switch (a) { case 1: b() }"], ["if (a) b()"]],
  ["code: var $_", ["var a = 1, b"], ["let a"]],
  [
    "code: function $F($$$, $P: any, $$$) { $$$ }\nwhere: { P: ^b$ }",
    ["async function f(a, b: any = 1): T {}"],
    ["function f(a: any, b) {}"],
  ],
  ["code: <img />\nnot: <img alt={$_} />", ["<img src={a} />"], ["<img alt='' src={a} />", "<Img />"]],
  ["code: <a target='_blank'>$$$</a>", ["<a href={b} target={'_blank'} />"], ["<a target={t}>b</a>"]],
  ["code: <Text>Click here</Text>", ["<Text>\n  Click{' '}\n  here\n</Text>"], ["<Text>Click</Text>"]],
  ["code: <$C style=$S />\nwhere: { C: '^[a-z]' }", ["<div style={a} />"], ["<View style={a} />"]],
  ["code: style={{ color: $_ }}", ["<a style={{ top: 0, color: b }} />"], ["<a style={b} />"]],
  ["code: 'retries: $N'\nwhereNot: { N: '^0$' }", ["f({ retries: 2 })"], ["f({ retries: 0 })"]],
  ["code: f({ $K: $_ })\nwhere: { K: ^on }", ["f({ a: 1, onClick: 2 })"], ["f({ a: 1 })"]],
  ["code: '@Inject($$$)'", ["class A { @Inject(B) b }"], ["Inject(B)"]],
  ["code: sql.raw(`$$$${$_}$$$`)", ["sql.raw(`a ${b} c`)"], ["sql.raw(`a`)"]],
  ["code: t($S)\nwhere: { S: '[가-힣]' }", ["t('안녕')"], ["t('hello')"]],
  [
    "code: await $_\ninside: for (const $_ of $_) { $$$ }",
    ["for (const a of b) await c"],
    ["for (const a of b) c; await d"],
  ],
  ["code: fetch($$$)\nnotInside: try { $$$ } catch { $$$ }", ["fetch(a)"], ["try { fetch(a) } catch (e) {}"]],
  [
    "code: $S($$$)\ninside: useEffect($$$)\nwhere: { S: '^set[A-Z]' }",
    ["useEffect(() => { setA(1) }, [])"],
    ["setA(1)"],
  ],
  ["code: $F()\ninside: function $F($$$) { $$$ }", ["function a() { a() }"], ["function a() { b() }"]],
  [
    "code: const $X = $_; return $X;",
    ["function f() { g(); const a = 1; return a }"],
    ["function f() { const a = 1; return b }"],
  ],
  ["code: [a($X, $Y), b()]", ["a(1, 2)", "b()"], ["a(1)"]],
  [
    "selector: CallExpression[callee.name=/^use/] > ArrowFunctionExpression, TSEnumDeclaration",
    ["useA(() => 1)", "enum A {}"],
    ["f(() => 1)"],
  ],
  [
    "selector: ':function[async=true]:not(:has(AwaitExpression))'",
    ["async function f() {}"],
    ["async function f() { await a }"],
  ],
];

describe.each(CASES)("%s", (frontMatter, reported, passed) => {
  it.each(reported)("reports %s", (code) => expect(find(frontMatter, code)).toHaveLength(1));
  it.each(passed)("passes %s", (code) => expect(find(frontMatter, code)).toEqual([]));
});

it("names what matched and where the rule came from, as text", () => {
  const [finding] = find("code: $A.only($$$)\nsource: AGENTS.md", "const x = 1; it\n  .only('{{a}}')", {
    message: "No $A.only, \\$HOME.",
  });
  expect(finding).toMatchObject({
    found: "it\n  .only('{{a}}')",
    message: "No it.only, $HOME. (from AGENTS.md)",
  });
});

it.each([
  ["code: console.log($$$)\nfix: log.info($$$)", "console.log(a, /* b */ b)", "log.info(a, b)", false],
  ["code: console.log($$$)\nfix: log.info($$$)", "console.log(a,  b)", "log.info(a,  b)", true],
  ["code: f($A, $$$R)\nfix: g($$$R, $A)", "f(a)", "g(a)", true],
  ["code: size($A)\nfix: $A.length", "size(a ?? b)", "(a ?? b).length", true],
  ["code: isNil($A)\nfix: $A == null", "!isNil(a)", "(a == null)", true],
  ["code: $A.size()\nfix: $A.length", "a?.size()", "a.length", false],
  ["code: f({ a: $A })\nfix: g($A)", "f({ a: 1, b: 2 })", "g(1)", false],
  ["code: f({ a: $A, $$$R })\nfix: f({ $$$R, b: $A })", "f({ x: 0, a: 1, y })", "f({ x: 0, y, b: 1 })", true],
  ["code: <img $$$P />\nfix: <Image $$$P />", "<img a='1' {...b} />", "<Image a='1' {...b} />", true],
  ["code: var $A = $B\nfix: let $A = $B", "var a: T = 1;", "let a: T = 1;", true],
  ["code: t('$K')\nfix: t('app.$K')", "t('a')", "t('app.a')", true],
])("%j fixes %s", (frontMatter, code, text, isSafe) => {
  expect(find(frontMatter, code).map(({ fix }) => fix)).toEqual([{ text, isSafe }]);
});

it("offers no fix where a member is taken out by destructuring", () => {
  const findings = find("code: process.env.$K\nfix: env.$K", "const { A } = process.env; process.env.B");
  expect(findings.map(({ fix }) => fix?.text)).toEqual([undefined, "env.B"]);
});

describe("for any code", () => {
  const name = fc.constantFrom("a", "b", "값", "JSON", "window");
  const { expression } = fc.letrec((tie) => {
    const inner = tie("expression").map((code) => `(${code})`);
    const fill = (template) => fc.tuple(inner, inner, name).map(([a, b, key]) => template(a, b, key));
    return {
      expression: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(name, fc.constantFrom("1", "0x10", "'it\\'s'", '"b"', "null", "/a/g", "[]", "this")),
        ...[
          (a, b) => `${a}(${b}, ...${a})`,
          (a, _, key) => `${a}?.${key}`,
          (a, b) => `${a}[${b}]!`,
          (a, b, key) => `{ '${key}': ${a}, [${b}]: 1, c }`,
          (a, b) => `${a} ? ${b} + 1 : -${a}`,
          (a, b) => `async (x: T = ${a}) => { if (x) return ${b}; else for (const y of x) await y }`,
          (a, b) => `<A b={${a}} c='d' e>some text {${b}} <i>and</i> a long tail of words</A>`,
          (a, b) => `new ${a}<T>(${b} as U[])`,
          (a) => `\`x\${${a}}y\``,
        ].map(fill),
      ),
    };
  });
  const asRule = (code) => `code: ${JSON.stringify(`f(${code})`)}`;
  const reformat = (code) =>
    format(code, { parser: "typescript", filepath: "a.tsx", printWidth: 30, singleQuote: true });

  it("it matches itself as a pattern, also once it is reformatted", async () => {
    const property = fc.asyncProperty(expression, async (code) => {
      for (const text of [`f(${code})`, await reformat(`f(${code})`)])
        expect(find(asRule(code), text)).toHaveLength(1);
    });
    await fc.assert(property, { numRuns: 60 });
  });

  it("reformatting changes no verdict", async () => {
    const rules = [
      "code: $A($$$)",
      "code: $_.b",
      "code: <A c='d' />",
      "code: '{ a: $_ }'",
      "code: $A ? $_ : -$A",
      "code: $X + 1\nwhere: { X: ^a$ }",
    ];
    const property = fc.asyncProperty(expression, async (code) => {
      const texts = [`x = (${code})`, await reformat(`x = (${code})`)];
      const [before, after] = texts.map((text) => rules.map((rule) => find(rule, text).length));
      expect(after).toEqual(before);
    });
    await fc.assert(property, { numRuns: 60 });
  });
});
