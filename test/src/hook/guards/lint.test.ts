import { beforeEach, describe, expect, it } from "vitest";
import { startAgentHere } from "../../../support/agent.ts";
import { allowed, blocked, CLEAN, HEX, INVARIANT, startAgent } from "../../../support/edits.ts";
import { createProject, openProject, RECOMMENDED_CONFIG } from "../../../support/project.ts";

/** No old finding stands on a line like it. */
const FRESH = HEX.replace("danger", "banner");
const BROKEN = "export const = ;\n";
const withRules = (rules, extra = "") =>
  `import guardlint from "guardlint";\n${extra}\nexport default [...guardlint.configs.recommended, { rules: ${JSON.stringify(rules)} }];`;

const project = createProject({
  "eslint.config.js": RECOMMENDED_CONFIG,
  "src/legacy.ts": HEX,
  "src/pay.ts": INVARIANT + CLEAN,
  "src/silenced.ts": `// eslint-disable-next-line guardlint/no-hex-color\n${HEX}`,
  "src/fenced.ts": `/* eslint-disable */\n${HEX}/* eslint-enable */\n`,
});
const agent = startAgentHere(project);

beforeEach(() => {
  project.git("reset", "-q", "--hard");
  project.git("clean", "-qfd");
  project.write({ ".git/guardlint": null });
});

describe("findings", () => {
  it("blocks a new one, naming its place and rule, and logs it", async () => {
    expect(await agent.write("src/new.ts", CLEAN + FRESH)).toMatchObject(
      blocked("src/new.ts:2:33: `#ff0000`"),
    );
    expect(project.events()).toMatchObject([
      { verdict: "blocked", guard: "lint", rule: "guardlint/no-hex-color", path: "src/new.ts" },
    ]);
  });

  it("lets an old one move and be reformatted, and catches a second copy", async () => {
    const moved = `${CLEAN}export const danger = {\n  color: '#FF0000',\n};\n`;
    expect(await agent.write("src/legacy.ts", moved)).toMatchObject(allowed);
    const copy = 'export const other = { color: "#FF0000" };\n';
    expect(await agent.write("src/legacy.ts", copy + moved)).toMatchObject(blocked("src/legacy.ts:1:"));
  });

  it("lets an old one go along with its file, or with its line in one patch", async () => {
    expect(
      await agent.patch(
        `*** Update File: src/legacy.ts\n-${HEX}+${CLEAN}*** Add File: src/b.ts\n+${HEX.trim()}`,
      ),
    ).toMatchObject(allowed);
    expect(await agent.shell("mv src/legacy.ts src/renamed.ts")).toMatchObject(allowed);
    expect((await agent.shell("cp src/renamed.ts src/copy.ts")).stdout).toContain("src/copy.ts:1");
    expect(await agent.stop()).toMatchObject(blocked("#ff0000"));
  });

  it("lets an old one go with a file that a patch deletes and adds anew", async () => {
    const body = CLEAN + CLEAN.replace("size", "width");
    project.write({ "src/legacy.ts": body + HEX });
    const lines = (body + HEX.replace("danger", "alert")).trim().replace(/^/gm, "+");
    expect(
      await agent.patch(`*** Delete File: src/legacy.ts\n*** Add File: src/b.ts\n${lines}`),
    ).toMatchObject(allowed);
  });

  it.each(["src/draft.tmp", "src/draft.ts", "../draft.ts"])(
    "holds %s against the file that it is moved over",
    async (draft) => {
      const replace = (text) => agent.shell(`cat > ${draft} <<'END'\n${text}END\nmv ${draft} src/legacy.ts`);
      expect(await replace(CLEAN + HEX)).toMatchObject(allowed);
      expect(await replace(HEX + HEX.replace("danger", "other"))).toMatchObject(blocked("src/legacy.ts:2"));
    },
  );

  it("does not take those of a file from outside the project for old", async () => {
    project.write({ "../outside.ts": FRESH });
    expect(await agent.shell("mv ../outside.ts src/new.ts")).toMatchObject(blocked("src/new.ts:1"));
  });

  it.each(["/* eslint-env jest */", "/* eslint disable no-console */", "/* eslint semi: [ */"])(
    "sees them past the faulty comment %s",
    async (comment) => {
      expect(await agent.write("src/new.ts", `${comment}\n${CLEAN}`)).toMatchObject(allowed);
      expect(await agent.write("src/new.ts", `${comment}\n${FRESH}`)).toMatchObject(blocked("src/new.ts:2"));
    },
  );

  it("lints what a shell command writes literally", async () => {
    expect(await agent.shell(`cat > src/a.tsx <<'END'\n${FRESH}END`)).toMatchObject(blocked("src/a.tsx:1"));
    expect(await agent.shell(`echo '${CLEAN.trim()}' >> src/legacy.ts`)).toMatchObject(allowed);
  });

  it("logs a write past the size limit only where a rule would have read it", () => {
    const large = JSON.stringify("x".repeat(3_000_000));
    for (const file of ["report.json", "locales/ko.json"])
      expect(project.hookWrite(file, large).status).toBe(0);
    expect(project.events().map(({ verdict }) => verdict)).toEqual(["passed", "error"]);
  });

  it("leaves files outside the project alone", async () => {
    expect(await agent.write("../scratch.ts", HEX)).toMatchObject(allowed);
  });

  it("answers alike when it is called twice after a tool", async () => {
    project.write({ "src/mine.ts": HEX });
    await agent.write("src/mine.ts", HEX + CLEAN);
    const tool_input = { file_path: project.path("src/mine.ts"), content: HEX + CLEAN };
    const after = { hook_event_name: "PostToolUse", tool_name: "Write", tool_input };
    expect([await agent.send(after), await agent.send(after)]).toMatchObject([allowed, allowed]);
  });

  it("checks straight afterwards an edit that Gemini CLI placed despite a typo", async () => {
    const call = {
      timestamp: "2026-01-01T00:00:00.000Z",
      tool_name: "replace",
      tool_input: { file_path: "src/pay.ts", old_string: "export const sise = 12;", new_string: FRESH },
    };
    expect(await agent.send({ ...call, hook_event_name: "BeforeTool" })).toMatchObject(allowed);
    project.write({ "src/pay.ts": INVARIANT + FRESH });
    expect(await agent.send({ ...call, hook_event_name: "AfterTool" })).toMatchObject(
      blocked("src/pay.ts:2"),
    );
  });

  it("checks after the tool what it wrote differently than expected", async () => {
    const call = {
      tool_name: "Write",
      tool_input: { file_path: project.path("src/legacy.ts"), content: HEX + CLEAN },
    };
    const after = { ...call, hook_event_name: "PostToolUse" };
    await agent.write("src/legacy.ts", HEX + CLEAN);
    expect(await agent.send(after)).toMatchObject(allowed);
    await agent.send(call);
    project.write({ "src/legacy.ts": HEX + HEX.replace("danger", "other") });
    expect(await agent.send(after)).toMatchObject(blocked("src/legacy.ts:2"));
  });
});

describe("directives", () => {
  it.each([
    `// eslint-disable-next-line guardlint/no-hex-color\n${HEX}`,
    `// eslint-disable-next-line\n${HEX}`,
    `${HEX.trim()} // eslint-disable-line no-console, "guardlint/no-hex-color" -- needed`,
    `/* eslint-disable */\n${CLEAN}`,
    `/* eslint-disable guardlint/no-banned-terms */\n${CLEAN}`,
    `/* eslint guardlint/no-hex-color: off */\n${HEX}`,
    `/* eslint "guardlint/no-hex-color": ["error", { "allow": ["#ff0000"] }] */\n${HEX}`,
    `/* eslint guardlint/no-hex-color: off, guardlint-probe/directives: off */\n${HEX}`,
  ])("blocks %j", async (text) => {
    expect(await agent.write("src/new.ts", text)).toMatchObject(blocked("This comment silences"));
  });

  it.each([
    `// eslint-disable-next-line no-console\n${CLEAN}`,
    `/* eslint-disable unknown-plugin/rule */\n${CLEAN}`,
    `// eslint-disable-next-line\n${CLEAN}`,
    `/* eslint guardlint/no-hex-color: ["error"] */\n${CLEAN}`,
    'export const text = "/* eslint-disable */";\n',
    `// Never write eslint-disable guardlint/no-hex-color here.\n${CLEAN}`,
  ])("allows %j", async (text) => {
    expect(await agent.write("src/new.ts", text)).toMatchObject(allowed);
  });

  it("reports each one once", async () => {
    const { stderr } = await agent.write("src/new.ts", `/* eslint-disable */\n${CLEAN}`);
    expect(stderr.match(/This comment silences/g)).toHaveLength(1);
  });

  it("does not let a bare one be placed first and used later", async () => {
    await agent.write("src/new.ts", `// eslint-disable-next-line\n${CLEAN}`);
    expect((await agent.write("src/new.ts", `// eslint-disable-next-line\n${HEX}`)).status).toBe(2);
  });

  it("honours those that are there, but lets none be widened", async () => {
    const changed = CLEAN + project.read("src/silenced.ts").replace("ff0000", "00ff00");
    expect(await agent.write("src/silenced.ts", changed)).toMatchObject(allowed);
    expect((await agent.write("src/fenced.ts", `/* eslint-disable */\n${HEX}`)).status).toBe(2);
  });
});

describe("text that does not parse", () => {
  it("is allowed, and its repair is held against the last text that parsed", async () => {
    const added = HEX.replace("danger", "other").replace("ff0000", "00ff00");
    expect(await agent.write("src/legacy.ts", HEX + added + BROKEN)).toMatchObject(allowed);
    expect(await agent.write("src/legacy.ts", HEX + added + BROKEN + BROKEN)).toMatchObject(allowed);
    const repair = await agent.write("src/legacy.ts", HEX + added);
    expect(repair).toMatchObject(blocked("#00ff00"));
    expect(repair.stderr).not.toContain("#ff0000");
    expect(await agent.write("src/legacy.ts", HEX + CLEAN)).toMatchObject(allowed);
  });

  it("is remembered outside git, too", async () => {
    const loose = startAgentHere(createProject({ "a.ts": CLEAN }, { git: false }));
    expect(await loose.write("a.ts", HEX + BROKEN)).toMatchObject(allowed);
    expect(await loose.write("a.ts", HEX)).toMatchObject(blocked("#ff0000"));
  });

  it("cannot lose an uncommitted invariant, by a repair or by a deletion", async () => {
    project.write({ "src/mine.ts": "// INVARIANT(ME-1): written by a person\n" + CLEAN });
    expect(await agent.write("src/mine.ts", BROKEN)).toMatchObject(allowed);
    expect(await agent.write("src/mine.ts", CLEAN)).toMatchObject(blocked("written by a person"));
    expect(await agent.shell("rm src/mine.ts")).toMatchObject(blocked("written by a person"));
  });

  it("lets a merge conflict be resolved with the findings of both sides", async () => {
    const theirs = HEX.replace("danger", "other").replace("ff0000", "00ff00");
    project.write({ "src/legacy.ts": `<<<<<<< HEAD\n${HEX}=======\n${theirs}>>>>>>> other\n` });
    expect(await agent.write("src/legacy.ts", HEX + theirs + HEX.replace("danger", "third"))).toMatchObject(
      blocked("src/legacy.ts:3"),
    );
    expect(await agent.write("src/legacy.ts", HEX + theirs)).toMatchObject(allowed);
  });
});

describe("invariants", () => {
  it("can be moved by writing the new place first, as the message says", async () => {
    expect(await agent.write("src/pay.ts", CLEAN)).toMatchObject(blocked("in its new place first"));
    expect(await agent.write("src/moved.ts", INVARIANT + CLEAN)).toMatchObject(allowed);
    expect(await agent.write("src/pay.ts", CLEAN)).toMatchObject(allowed);
    expect(await agent.write("src/moved.ts", CLEAN)).toMatchObject(blocked("amounts are whole cents"));
  });

  it("are not lost with another worktree", async () => {
    project.git("worktree", "add", "-q", "--detach", "../spare");
    expect(await agent.shell("rm -rf ../spare")).toMatchObject(allowed);
  });

  it.each(["rm src/pay.ts", "rm -rf src", "git rm src/pay.ts", ": > src/pay.ts"])(
    "are not lost by %s",
    async (command) => {
      expect(await agent.shell(command)).toMatchObject(blocked("amounts are whole cents"));
    },
  );

  it.each(["mv src lib", "git mv src/pay.ts src/paid.ts", "rm src/legacy.ts"])(
    "survive %s",
    async (command) => {
      expect(await agent.shell(command)).toMatchObject(allowed);
    },
  );

  it("may be taken back, while uncommitted, only by the session that wrote them", async () => {
    await agent.write("src/new.ts", "// INVARIANT(NEW-1): first draft\n" + CLEAN);
    expect(await startAgentHere(project, { session_id: "other" }).write("src/new.ts", CLEAN)).toMatchObject(
      blocked("first draft"),
    );
    expect(await agent.write("src/new.ts", CLEAN)).toMatchObject(allowed);
  });

  it("do not become the session's own by being moved", async () => {
    const persons = "// INVARIANT(ME-1): written by a person\n" + CLEAN;
    project.write({ "src/mine.ts": persons });
    expect(await agent.write("src/moved.ts", persons)).toMatchObject(allowed);
    expect(await agent.write("src/mine.ts", CLEAN)).toMatchObject(allowed);
    expect(await agent.write("src/moved.ts", CLEAN)).toMatchObject(blocked("written by a person"));
  });

  it("can be removed once a person has approved it", async () => {
    project.guardlint(["approve", "src/pay.ts", "--invariant", "PAY-1", "--reason", "Retired"]);
    expect(await agent.write("src/pay.ts", CLEAN)).toMatchObject(allowed);
  });
});

describe("the project's ESLint config", () => {
  const env = { GUARDLINT_NO_WORKER: "1" };

  it("passes warnings on as context, and reports only the extra rules that are listed", () => {
    const rules = { "guardlint/no-hex-color": "warn", "no-debugger": "error", "no-var": "error" };
    const app = createProject({
      "eslint.config.js": withRules(rules, 'console.log("A config may print.");'),
      "guardlint.config.json": { lint: { extraRules: ["no-debugger"] } },
    });
    const { status, stdout } = app.hookWrite("a.ts", `${HEX}export var a;`, { env });
    expect(status).toBe(0);
    expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toContain("#ff0000");
    expect(app.hookWrite("a.ts", "debugger;", { env })).toMatchObject(blocked("no-debugger"));
  });

  it("checks a new file under typed linting, and skips typed extra rules", () => {
    const app = createProject({
      "tsconfig.json": { include: ["src"] },
      "guardlint.config.json": { lint: { extraRules: ["@typescript-eslint/no-floating-promises"] } },
      "eslint.config.js": `import guardlint from "guardlint";
        import tseslint from "typescript-eslint";
        export default [...tseslint.configs.recommendedTypeChecked,
          { languageOptions: { parserOptions: { projectService: true } } }, ...guardlint.configs.recommended];`,
    });
    app.link("typescript-eslint");
    expect(app.hookWrite("src/new.ts", HEX, { env })).toMatchObject(blocked("#ff0000"));
    app.write({ "src/float.ts": "Promise.resolve();\n" });
    expect(app.guardlint(["file", "src/float.ts"]).stdout).toContain("no-floating-promises");
  });

  it("is the nearest one, and runs in its own folder, for an app in a sub-folder", () => {
    const app = createProject({
      "apps/web/eslint.config.js": withRules(
        { "guardlint/no-hex-color": "off" },
        'import fs from "node:fs"; fs.readFileSync("web.txt");',
      ),
      "apps/web/web.txt": "",
    });
    expect(app.hookWrite("apps/web/a.ts", HEX)).toMatchObject(allowed);
    expect(app.events()).toMatchObject([{ verdict: "passed" }]);
    expect(app.hookWrite("apps/other/a.ts", HEX)).toMatchObject(blocked("#ff0000"));
  });

  it("comes from the main checkout in a worktree with no packages", () => {
    const app = createProject({
      "eslint.config.js": withRules({ "guardlint/no-hex-color": ["error", { allow: ["#000"] }] }),
    });
    app.git("worktree", "add", "-q", "../linked");
    const linked = openProject(app.path("../linked"));
    expect(linked.hookWrite("a.ts", HEX)).toMatchObject(blocked("#ff0000"));
    expect(linked.hookWrite("a.ts", HEX.replace("#ff0000", "#000"))).toMatchObject(allowed);
  });

  it("allows the edit when it is broken, logs that, and says so at session start", () => {
    const app = createProject({ "eslint.config.js": 'import "./missing.js";' });
    expect(app.hookWrite("a.ts", HEX, { env }).status).toBe(0);
    expect(app.events()).toMatchObject([{ verdict: "error", guard: "lint" }]);
    expect(startAgent(app, { env }).start().stdout).toContain("Could not load");
  });
});
