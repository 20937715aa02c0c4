import { beforeEach, describe, expect, it } from "vitest";
import { startAgentHere } from "../../../support/agent.ts";
import { allowed, blocked, CLEAN, HEX } from "../../../support/edits.ts";
import { createProject, RECOMMENDED_CONFIG } from "../../../support/project.ts";

const project = createProject({ "eslint.config.js": RECOMMENDED_CONFIG, "src/legacy.ts": HEX + CLEAN });
const agent = startAgentHere(project);

beforeEach(() => {
  project.git("reset", "-q", "--hard");
  project.git("clean", "-qfd");
  project.write({ ".git/guardlint": null });
});

const warned = { ...allowed, stdout: expect.stringContaining("If you are moving it") };

it.each(["src/legacy.ts", "src/new.ts"])(
  "lets a line that one call cut be pasted into %s, once",
  async (file) => {
    await agent.write("src/legacy.ts", CLEAN);
    expect(await agent.write(file, CLEAN + HEX)).toMatchObject({ ...allowed, stdout: "" });
    expect(await agent.write("src/copy.ts", HEX)).toMatchObject(warned);
    expect(await agent.stop()).toMatchObject(blocked("#ff0000"));
  },
);

it.each([
  ["another file", "src/new.ts", `  ${HEX.replaceAll('"', "'")}`, CLEAN],
  ["its own file", "src/legacy.ts", HEX + CLEAN + HEX.replace("export ", "export  "), CLEAN + HEX],
])(
  "warns of a line that is pasted into %s first, and passes the turn once it is cut",
  async (_, file, pasted, rest) => {
    // Two `var`s may share a name.
    const asVar = (text) => text.replaceAll("const danger", "var danger").replaceAll("  const", " var");
    project.write({ "src/legacy.ts": asVar(HEX + CLEAN) });
    expect(await agent.write(file, asVar(pasted))).toMatchObject(warned);
    expect(await agent.write("src/legacy.ts", asVar(rest))).toMatchObject({ ...allowed, stdout: "" });
    expect(await agent.stop()).toMatchObject({ ...allowed, stdout: "" });
  },
);

it("blocks a second paste, and the first one at the end of a turn that cut nothing", async () => {
  expect(await agent.write("src/new.ts", HEX)).toMatchObject(warned);
  expect(await agent.write("src/copy.ts", HEX)).toMatchObject(blocked("src/copy.ts:1"));
  expect(await agent.stop()).toMatchObject(blocked("src/new.ts:1"));
});

it("blocks a line that stands elsewhere without being a finding there", async () => {
  const line = HEX.replace("danger", "token");
  project.write({ "src/theme/tokens.ts": line, "notes.txt": line });
  expect(await agent.write("src/new.ts", line)).toMatchObject(blocked("src/new.ts:1"));
});

it("blocks new code that merely shares its faulty line with old code", async () => {
  const fresh = "export const first = 1;\nexport const second = 2;\n";
  expect(await agent.write("src/new.ts", fresh + HEX)).toMatchObject(blocked("src/new.ts:3"));
  expect(await agent.write("src/new.ts", `import "./a";\nimport "./b";\n${HEX}`)).toMatchObject(warned);
});

it("lets a file be removed, and then written elsewhere", async () => {
  await agent.shell("rm src/legacy.ts");
  expect(await agent.write("src/new.ts", HEX + CLEAN)).toMatchObject(allowed);
});

it("takes neither another line with that colour nor a later turn's paste for a move", async () => {
  await agent.write("src/legacy.ts", CLEAN);
  expect(await agent.write("src/new.ts", HEX.replace("danger", "alert"))).toMatchObject(
    blocked("src/new.ts:1"),
  );
  await agent.stop();
  expect(await agent.write("src/new.ts", HEX)).toMatchObject(blocked("src/new.ts:1"));
});

describe("a line that a person has silenced", () => {
  const DIRECTIVE = "// eslint-disable-next-line guardlint/no-hex-color\n";
  const SILENCED = DIRECTIVE + HEX;
  beforeEach(() => project.write({ "src/legacy.ts": SILENCED + CLEAN }));

  it("moves with its directive, cut first", async () => {
    await agent.write("src/legacy.ts", CLEAN);
    expect(await agent.write("src/new.ts", SILENCED)).toMatchObject({ ...allowed, stdout: "" });
    expect(await agent.stop()).toMatchObject({ ...allowed, stdout: "" });
  });

  it("is told to be cut first", async () => {
    expect(await agent.write("src/new.ts", SILENCED)).toMatchObject(blocked("out of its old place first"));
  });

  it("lends its directive neither to another line nor to a second copy", async () => {
    await agent.write("src/legacy.ts", CLEAN);
    const other = SILENCED.replace("danger", "alert");
    expect(await agent.write("src/new.ts", other)).toMatchObject(blocked("src/new.ts:1"));
    expect(await agent.write("src/new.ts", SILENCED)).toMatchObject(allowed);
    expect(await agent.write("src/copy.ts", SILENCED)).toMatchObject(blocked("src/copy.ts:1"));
  });
});
