import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { placeBlock } from "../../../../src/workflow/memory/block.ts";
import { renderBlock } from "../../../../src/workflow/memory/render.ts";
import { syncMemory } from "../../../../src/workflow/memory/sync.ts";
import { createProject } from "../../../support/project.ts";
import { END, remember, START } from "./support.ts";
import fs from "node:fs";

const place = (text, options = {}) => placeBlock(Buffer.from(text), "new\n", options).bytes.toString();
const render = (texts) =>
  renderBlock(
    texts.map((text, index) => ({ id: index + 1, type: "note", text, reason: text, tags: [], bans: [] })),
    "terms.md",
  );

describe("placing the block", () => {
  it.each([
    ["an empty file", "", `${START}\nnew\n${END}\n`],
    ["no final line end", "Mine", `Mine\n\n${START}\nnew\n${END}\n`],
    ["CRLF and a BOM", "\uFEFFMine\r\n", `\uFEFFMine\r\n\r\n${START}\r\nnew\r\n${END}\r\n`],
    ["a BOM before the marker", `\uFEFF${START}\nold\n${END}`, `\uFEFF${START}\nnew\n${END}`],
    [
      "another tool's START line",
      `<!-- AGENT-MEMORY:START (other) -->\nold\n${END}\nMine`,
      `<!-- AGENT-MEMORY:START (other) -->\nnew\n${END}\nMine`,
    ],
  ])("handles %s", (_, before, after) => {
    expect(place(before)).toBe(after);
  });

  it.each([
    `\`\`\`md\n${START}\nx\n${END}\n\`\`\`\n`,
    `~~~\n${START}\n~~~\n`,
    `\`\`\`\`\n\`\`\`\n${END}\n\`\`\`\n\`\`\`\`\n`,
    `- item\n\n  \`\`\`\n  ${START}\n  \`\`\`\n`,
    `<details>\n\`\`\`\n${START}\n\`\`\`\n</details>\n`,
    `    ${START}\n`,
    `It starts at \`${START}\`.\n`,
  ])("takes the marker in %j for text", (text) => {
    expect(place(text)).toBe(`${text}\n${START}\nnew\n${END}\n`);
  });

  it.each([
    [`${START}\n`, "has START on line 1."],
    [`x\n${END}\n`, "has END on line 2."],
    [`${END}\n${START}\n`, "has END on line 1, START on line 2."],
    [`${START}\n${START}\n${END}\n`, "START on line 2"],
    [`${START}\n${END}\n${START}\n${END}\n`, "END on line 4"],
    ["```\nnever closed\n", "inside a code fence"],
    [Buffer.from("\uFEFFtext", "utf16le"), "not UTF-8"],
  ])("refuses %j", (text, message) => {
    expect(() => place(text)).toThrow(message);
  });

  it("shrinks a conflict that spans a marker to the text outside it", () => {
    const text = `<<<<<<< a\nours\n${START}\n1\n=======\ntheirs\n${START}\n2\n>>>>>>> b\n${END}\n`;
    expect(place(text, { isUnmerged: true })).toBe(
      `<<<<<<< a\nours\n=======\ntheirs\n>>>>>>> b\n${START}\nnew\n${END}\n`,
    );
  });
});

describe("properties", () => {
  const lineEnd = fc.constantFrom("\n", "\r\n", "\r");
  const paragraph = fc.oneof(
    fc.constantFrom(
      "",
      "# 제목",
      "- item",
      "> quote",
      "  ",
      "\t",
      "<!-- note -->",
      "-->",
      "=======",
      "$&",
      `see ${END}`,
    ),
    fc.constantFrom("```", "~~~~").map((fence) => `\n${fence}\n${START}\n${END}\n${END}\n${fence}`),
    fc.string({ unit: "grapheme" }).map((text) => `x${text}`),
  );
  const line = fc.oneof(
    { weight: 5, arbitrary: paragraph.map((text) => Buffer.from(text)) },
    { weight: 1, arbitrary: fc.uint8Array({ min: 128 }).map((bytes) => Buffer.from(bytes)) },
  );
  const lines = fc
    .array(fc.tuple(line, lineEnd))
    .map((pairs) => Buffer.concat(pairs.flatMap(([text, end]) => [text, Buffer.from(end)])));
  const outside = fc.record({
    bom: fc.constantFrom("", "\uFEFF"),
    above: lines,
    below: lines,
    last: line,
    end: lineEnd,
  });
  const hostile = fc.string({
    minLength: 1,
    unit: fc.constantFrom(
      START,
      END,
      "-->",
      "<!--",
      "@",
      "a.md",
      "`",
      "```",
      "\\",
      "*",
      "_",
      "\n",
      "\r",
      " ",
      "a가",
      "#",
    ),
  });
  // `toEqual` takes a buffer apart byte by byte, which is slow.
  const expectSameBytes = (actual, expected) =>
    expect(actual.toString("latin1")).toBe(expected.toString("latin1"));
  const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

  it("replaces what is between the markers, and no other byte", () => {
    fc.assert(
      fc.property(outside, fc.array(hostile), ({ bom, above, below, last, end }, texts) => {
        const [head, tail] = [join(bom, above, START, end), join(END, end, below, last)];
        const block = render(texts);
        const { bytes } = placeBlock(join(head, "old", end, tail), block);
        expectSameBytes(bytes, join(head, block.replaceAll("\n", end), tail));
        expectSameBytes(placeBlock(bytes, block).bytes, bytes);
      }),
      { seed: 6, numRuns: 300 },
    );
  });

  it("only adds to a file that has no block, and then leaves it alone", () => {
    fc.assert(
      fc.property(outside, fc.array(hostile), ({ bom, above, last }, texts) => {
        const original = join(bom, above, last);
        const block = render(texts);
        const { bytes } = placeBlock(original, block);
        expectSameBytes(bytes.subarray(0, original.length), original);
        expectSameBytes(placeBlock(bytes, block).bytes, bytes);
      }),
      { seed: 6, numRuns: 300 },
    );
  });

  it("keeps those bytes and the mode through a whole sync on disk", async () => {
    const project = createProject(
      { "guardlint.config.json": { memory: { targets: ["AGENTS.md"] } } },
      { git: false },
    );
    const file = project.path("AGENTS.md");
    await fc.assert(
      fc.asyncProperty(outside, hostile, fc.constantFrom(0o600, 0o664, 0o755), async (parts, text, mode) => {
        const [head, tail] = [
          join(parts.bom, parts.above, START, parts.end),
          join(END, parts.end, parts.below, parts.last),
        ];
        fs.writeFileSync(file, join(head, tail));
        fs.chmodSync(file, mode);
        const { id } = await remember(project, `x${text}`);
        await syncMemory(project.root);
        const bytes = fs.readFileSync(file);
        expect([bytes.subarray(0, head.length), bytes.subarray(-tail.length)]).toEqual([head, tail]);
        expect(bytes.toString()).toContain(`[#${id}]`);
        expect(fs.statSync(file).mode & 0o777).toBe(mode);
      }),
      { seed: 6, numRuns: 30 },
    );
  });

  it("renders no entry as a comment or an import", () => {
    const parser = new MarkdownIt().disable("text_join");
    fc.assert(
      fc.property(fc.array(hostile), (texts) => {
        const block = render(texts);
        expect(block).not.toMatch(/<!--|-->|\s@/);
        const tokens = parser.parse(block, {}).flatMap((token) => token.children ?? []);
        expect(tokens.filter(({ type, content }) => type === "text" && content.startsWith("@"))).toEqual([]);
      }),
      { seed: 6, numRuns: 1000 },
    );
  });
});

it("leaves addresses and code spans as they were typed", () => {
  expect(render(["Ask dev@example.com about `@expo/ui` and @docs/a.md"])).toContain(
    "Ask dev@example.com about `@expo/ui` and \\@docs/a.md",
  );
});
