import css from "@eslint/css";
import { Linter } from "eslint";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import plugin from "../../configs/plugin.ts";
import { lintWithRule, readCases } from "../support/lint.ts";
import { mark, unmark } from "../support/marked.ts";
import { createProject } from "../support/project.ts";

const project = createProject({}, { git: false });
const lint = (code, options, file = "src/Card.tsx") =>
  lintWithRule(project, "no-hex-color", file, code, options);
const remark = (marked, options) => mark(unmark(marked), lint(unmark(marked), options));

it.each(readCases("rules.jsonl").filter(({ rule }) => rule === "hex"))(
  "$why",
  ({ code, filename, expect: count }) => {
    expect(lint(code, undefined, filename).map(({ ruleId }) => ruleId)).toEqual(
      Array(count).fill("guardlint/no-hex-color"),
    );
  },
);

describe("colours", () => {
  it.each([
    `const a = ["«#fa0»", "«#FA08»", "«#ffaa00»", "«#FFAA0080»", "#ff", "#ffaa0", "#ffaa008", "#ffaa00801"];`,
    `const ink = "«#111827»", a = "«#333»", b = "«#048»", c = "«#abc»", d = " «#fff» ";`,
    `const s = { color: "«#123»", "border-color": "«#bad»", placeholderTextColor: on ? "«#456»" : "«#789»" };`,
    `const colors = { title: "«#123»", nested: { label: ["«#482»"] } };`,
    `const look = { label: "«#374151»", surface: "«#fff»" }, more = { text: "«#111827»", link: "«#0af»" };`,
    `const syntax = { keyword: "«#569cd6»", string: "«#ce9178»", comment: "«#6a9955»", number: "«#b5cea8»" };`,
    `const steps = ["«#123»", "«#fa0»"], pick = on ? "«#234»" : "«#fff»";`,
    `const order = { status: "«#f00»" }, vars = { "--x": "«#123»", primary: "«#456»" }; function getPath() { return "«#f00»"; }`,
    `const orders = [{ label: "#482", dot: "«#f00»" }];`,
    `const a = <Gradient from="«#f00»" to="«#00f»" trackColor={{ true: "«#456»" }} />;`,
    `el.style.color = "«#123»"; el.setAttribute("fill", "«#123»"); setColor("«#123»"); ctx.fillStyle = "«#123»";`,
    `if (color === "«#123»") switch (props.tint) { case "«#456»": }`,
    `enum Tone { Calm = "«#0af»" } class A { fill = "«#123»"; getColor() { return "«#456»"; } }`,
    `const a = Platform.select({ ios: "«#fff»" }), index = { "«#ff494a»": 0 };`,
    "const a = `«#ffffff»${alpha}`, b = `«#fff»`, c = '«#000000»' + '80';",
    "const a = { border: '1px solid «#123»', boxShadow: `0 0 ${blur}px «#0008», inset 0 0 1px red, 0 0 «#fff»` };",
    `const a = "1px dashed «#ccc»", b = "linear-gradient(to right, «#123» 0%, red,«#456»)", c = "var(--x, «#123»)";`,
    `const a = { background: "url(#abc) no-repeat «#fff»" };`,
    "styled.a`color:«#123»; a:hover #feed { fill: «#abc» } /* color: #fff */ content: '#fff';\n// see: #482\n`;",
    "styled(View).attrs({})`\r\n  color: ${(p) => (p.on ? '«#123»' : p.x)};\r\n  border: 1px solid «#456»;`;",
    "const a = <style>{`#feed { color: «#123» } #abc, #def > b { top: 0 }`}</style>;",
    `const a = '<svg><path fill="«#123»" stop-color="«#fff»" mask="url(#abc)"/><use href="#abc"/></svg>';`,
    String.raw`const a = "<p style=\"margin:0; color:«#fff»\">#123</p>\n<meta content=\"«#1a2b3c»\">";`,
    'const injected = `return found || \'«#FFFFFF»\';`, json = \'{"color":"«#123»","id":"#abc"}\';',
    `const a = <b className="hover:bg-[«#123»]/50 shadow-[0_0_2px_«#000»] text-[color:«#fff»] [--x:«#456»]" />;`,
    `const a = cn("bg-[linear-gradient(«#fff»_0%,«#000»_100%)]", tw\`border-[«#123»]\`), b = { path: "fill-[«#fff»]" };`,
    `const a = "«#fff», «#000»", b = "«#ff0000» «#1e293b»", c = darken(0.1, "«#123»");`,
    `const LABEL_COLORS = { bug: "«#d73a4a»", pr: "«#123456»" } as const, row = { 주문번호: "#100234", 배경색: "«#123»" };`,
    `const a = <b className="[&_line[stroke='#ccc']]:stroke-[«#ddd»]" />, b = "[fill='#fff'] { fill: «#000» }";`,
    `const 제목 = { 이름: "😀", color: "«#fff»" };`,
  ])("%s", (marked) => expect(remark(marked)).toBe(marked));
});

describe("what only looks like a colour", () => {
  it.each([
    `// #fff\n/* color: #ffffff */ const a = /#fff/; class B { #fff = 1; }`,
    `const a = "#482", b = "#4821", c = "#feed", d = "#facade", e = "#deadbeef";`,
    `const a = ["Fixes #123, #456 and #7890", "PR#123", "(#6424)", "Use #ff0000 for errors", "주문 #123456 완료"];`,
    `const a = ["Pick a color: #ff0000", "Theme: #123 broke", "color: see #482"], backgroundHint = "See #482";`,
    `const orderNumber = "#104233", issue = "#333", commit = "#a1b2c3", row = { title: "#104233", code: "#007" };`,
    `const a = ["/docs#abc", "/#abc", "page.html#a1b2c3", "#abc-def", "#abc_def", "#fffg", "#abc태그"];`,
    "const a = `${base}#abc`, b = url + '#abc', c = `#123${n}`;",
    `const a = <><a href="#abc" /><Link to="#def" /><a href={on ? "#abc" : "#def"} /><use xlinkHref="#a1b2c3" /></>;`,
    `const a = <b testID="#abc" aria-label="#fff" title="#333" data-target="#abc">#fff {"#333"}</b>;`,
    `$("#abc"); el.closest("#abc > b"); router.push("#abc"); location.hash = "#abc"; url.hash === "#def";`,
    `const selectors = { main: "#abc123", side: "#def456" }, ids = ["#a1b", "#c2d"], nav = { link: "#abc" };`,
    `const hashtags = ["#bad", "#b2b"], post = "so good #cafe #b2b", styles = { "#abc": { top: 0 } };`,
    `const a = "&#123; &#x1F600; &#8217;", b = <b className="group-[#abc]:block [&_#def]:p-2 bg-[url(#abc)]" />;`,
    `console.log("%cHi", "color: #fff"); throw new Error("#fff"); t("#333");`,
    `import a from "#abc"; export * from "#def"; require("#abc"); import("#abc"); type Ink = "#fff" | "#000";`,
    `const filter = "#cafe", a = ["Filter: #bad", "[fix:#482]", "Top 0 #abc"]; screen.getByText("#123456");`,
    `const a = ["fix(ui): color: #482", "#104233, #104234", "#cafe #b2b", "#fff, or not"], serial = "#0001";`,
    `const a = <b className="[&_line[stroke='#ccc']]:stroke-border [&_.dot[fill=#fff]]:fill-muted data-[tint=#fff]:p-2" />;`,
    `const a = <b className="[@supports(color:#0000)]:block group-has-[[fill='#fff']]/row:p-2" />;`,
    String.raw`const a = 'path[fill="#ffffff"]', b = "[style*=\"color: #fff\" i]", c = "//*[@stroke='#ccc']";`,
    "css`a:hover [stroke=#ccc]:focus, a:hover #feed:focus { top: 0 }`; const sx = { \"& [fill='#fff']\": style };",
    "sql`select '#fff'`; gql`\n#abc\n`;",
    `const a = { color: "rgb(0, 0, 0)" };`,
  ])("%s", (code) => expect(lint(code)).toEqual([]));

  it("finds none among any numbers in a sentence", () => {
    const sentence = fc.array(
      fc.oneof(
        fc.constantFrom("see", "color", "and", "주문"),
        fc.nat(1e8).map((n) => `#${n}`),
      ),
    );
    const property = fc.property(
      sentence,
      (words) => lint(`const a = "See ${words.join(" ")}";`).length === 0,
    );
    expect(fc.check(property, { seed: 1, numRuns: 100 }).counterexample).toBeNull();
  });
});

it("marks exactly the colour, whatever stands before it in a template", () => {
  const filler = fc.constantFrom("${a}", "${`${b}`}", "\r\n", "\\n", "top: 0;", "/* 한글 */", "\\`");
  const hex = fc.stringMatching(/^#(?:[\da-fA-F]{3,4}|[\da-fA-F]{6}|[\da-fA-F]{8})$/);
  fc.assert(
    fc.property(fc.array(filler), hex, (parts, color) => {
      const marked = `css\`${parts.join(" ")}; color: «${color}»;\``;
      expect(remark(marked)).toBe(marked);
    }),
    { seed: 1, numRuns: 100 },
  );
});

describe("files", () => {
  const code = `export default { color: "#fff" };`;
  it.each([
    "src/Card.test.tsx",
    "src/__mocks__/theme.js",
    "constants/Colors.ts",
    "src/design-system/color/palettes.ts",
    "src/theme/dark.ts",
    "src/theme/presets/deepOcean.ts",
    "themes/sepia.js",
    "src/Card.stories.tsx",
    "plugins/withSplashColor.js",
    "app.plugin.js",
    "tailwind.config.js",
    "app.config.ts",
    ".storybook/preview.tsx",
  ])("leaves %s alone", (file) => expect(lint(code, undefined, file)).toEqual([]));

  it.each([
    "app/theme.tsx",
    "src/theme/Button.tsx",
    "src/theme/Footer/index.js",
    "src/features/theme/preview.ts",
    "plugins/chart.ts",
    "src/withBorder.ts",
    "src/features/cart/colors.ts",
    "src/toast.config.ts",
    "a.jsx",
  ])("checks %s", (file) => expect(lint(code, undefined, file)).toMatchObject([{ messageId: "noTokens" }]));
});

describe("options", () => {
  it("allows a colour in any spelling", () => {
    const marked = `const a = ["#FFF", "#ffffffff", "#000", "#0000", "«#fff8»", "«#111»"];`;
    expect(remark(marked, { allow: ["#ffffff", "Black", "transparent"] })).toBe(marked);
  });

  it("names an entry of `allow` that is no colour", () => {
    expect(lint(`const a = "#fff";`, { allow: ["#fff", "src/**"] })).toMatchObject([
      { messageId: "couldNotCheck", message: expect.stringContaining('"src/**"') },
    ]);
  });

  it("can leave SVG artwork alone", () => {
    const marked = `<Svg><Path color={on ? "#fff" : x} /><Logo fill="#fff" xml='<svg fill="#000"/>' tint="«#fff»" /></Svg>`;
    expect(remark(marked, { checkSvg: false })).toBe(marked);
  });

  it.each([
    `const a = { color: "«rgb(0, 0, 0)»", fill: "«HSLA(120deg 50% 50% / .5)»", b: "«oklch(0.7 0.1 200)»" };`,
    `const a = { boxShadow: "0 0 2px «rgba(0,0,0,.5)»" }, b = <b className="bg-[«rgb(0_0_0)»]" />;`,
    "const a = [`rgba(${r}, 0, 0, 1)`, 'hsl(var(--brand))', 'Write it as rgb(0, 0, 0)', 'rgb(', toRgb(0, 0, 0)];",
  ])("checks colour functions: %s", (marked) =>
    expect(remark(marked, { checkColorFunctions: true })).toBe(marked),
  );
});

describe("stylesheets", () => {
  const marked = `:root { --brand: #7c3aed }\r\n#feed, a[href="#abc"]:hover #bad { /* color: #fff */ color: «#123»; --own: «#fff»;
    background: url(a.svg#abc) «rgb(0 0 0)»; content: "#fff" }\n@supports (color: #0000) { .dark { --brand: #111 } }`;
  const verify = (config) =>
    new Linter({ cwd: project.root }).verify(unmark(marked), config, project.path("src/a.css"));

  it("are checked by `strict`", () =>
    expect(mark(unmark(marked), verify(plugin.configs.strict))).toBe(marked));

  it.each([
    [
      "scss",
      `@use "kit" with ($primary: #f00);\r\n$brand: #7c3aed !default; $map: (a: #111, b: #222); // it's color: #fff
      @if $dark { $bg: #000; } :root { --#{$prefix}ink: #{#111}; .a { top: 0 } --b: #222 } .dark { $bg: #000 }
      @mixin card($edge: «#ccc») { $own: «#eee»; --ink: #111; border: 1px solid «#123» #{$rest}; }
      .a-#{$b} { content: "{"; $own: «#fff»; @extend #abc; @include shade(«#000»); &:hover #bad { color: darken(«#f00», 5%) } }
      @function ink() { @return «#111»; } .b { @apply bg-[«#123»]; background: url("a.svg?a(b)c: #fff") }`,
    ],
    [
      "less",
      `@brand: #7c3aed; @ink : #111; .edge(@c: «#ccc») when (@c) { border-color: @c }
      .@{name} { @own: «#fff»; #abc.mixin(); &:extend(#def); .edge(«#111»; «#222»); color: fade(«#000», 50%) }`,
    ],
  ])("in %s are checked by `strict`, less the variables that define tokens", (language, text) => {
    const found = new Linter({ cwd: project.root }).verify(
      unmark(text),
      plugin.configs.strict,
      project.path(`src/a.${language}`),
    );
    expect(mark(unmark(text), found)).toBe(text);
  });

  it("are checked under @eslint/css", () => {
    const own = { files: ["**/*.css"], plugins: { css }, language: "css/css" };
    expect(mark(unmark(marked), verify([...plugin.configs.strict, own]))).toBe(marked);
  });
});
