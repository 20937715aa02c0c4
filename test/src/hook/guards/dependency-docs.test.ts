import { describe, expect, it } from "vitest";
import { isAbout, listNames } from "../../../../src/hook/guards/dependency-docs/lookups.ts";
import { createWorkflow } from "../../workflow/ledger/support.ts";

const toManifest = (dependencies, devDependencies = {}) => JSON.stringify({ dependencies, devDependencies });
const DEPENDENCIES = { zod: "^3.2.0", expo: "~54.0.0" };
const FILES = {
  "guardlint.config.json": {
    guards: { "dependency-docs": "block" },
    tdd: { libraries: ["zod", "@tanstack/*"] },
  },
  "package.json": toManifest(DEPENDENCIES),
  "src/old.ts": 'import { z } from "zod";\n',
};
const project = createWorkflow(FILES);

describe("dependency-docs", () => {
  it("is off unless it is turned on", async () => {
    expect(await createWorkflow().judgeShell("npm install zod")).toBe("");
  });

  it.each([
    ["package.json", toManifest(DEPENDENCIES, { msw: "2" }), "This adds msw,"],
    ["package.json", toManifest({ zod: "^4.0.0" }), "This raises the major version of zod,"],
    ["src/new.ts", 'import { z } from "zod/v4";', "first import of zod,"],
    [
      "src/old.ts",
      'import { z } from "zod";\nconst q = require("@tanstack/react-query");',
      "first import of @tanstack/react-query,",
    ],
  ])("blocks %s with %s", async (file, text, message) => {
    expect(await project.judgeWrite(file, text)).toContain(message);
  });

  it.each([
    ["package.json", toManifest({ zod: "^3.9.0" }, { expo: "~53.0.0", "@types/a": "1", ui: "workspace:*" })],
    ["package.json", "{ half"],
    ["src/old.ts", 'import { z, type ZodType } from "zod";\n'],
    ["src/new.ts", '// import { z } from "zod";\nimport a from "react";\nconst name = "zod";'],
  ])("lets %s pass with %s", async (file, text) => {
    expect(await project.judgeWrite(file, text)).toBe("");
  });

  it.each([
    "npm i -D msw",
    "pnpm add zod@4",
    "yarn add zod@latest",
    "bun add @acme/ui",
    "npx expo install expo-camera",
    "pnpm up zod@4",
  ])("blocks `%s`", async (command) => {
    expect(await project.judgeShell(command)).toMatch(/^blocked dependency-docs/);
  });

  it.each([
    "npm install",
    "npm ci",
    "npm i zod",
    "npm i zod@3.9",
    "npm i -g msw",
    "npm i ../lib",
    "npx expo install --fix",
    "npm rm zod",
  ])("lets `%s` pass", async (command) => {
    expect(await project.judgeShell(command)).toBe("");
  });

  it("opens for the session that looked the library up, and keeps no secret of the address", async () => {
    const own = createWorkflow(FILES);
    const lookUp = {
      tool_name: "WebFetch",
      tool_input: { url: "https://mswjs.io/docs?key=secret", prompt: "ky" },
    };
    own.hook(lookUp);
    expect(own.hookShell("npm i msw").status).toBe(2);
    own.hook({ ...lookUp, hook_event_name: "PostToolUse", tool_response: { code: 200 } });
    expect(await own.judgeShell("npm i msw", { sessionId: "session-1" })).toBe("");
    expect(await own.judgeShell("npm i ky", { sessionId: "session-1" })).toContain("adds ky");
    expect(await own.judgeShell("npm i msw", { sessionId: "session-2" })).toContain("adds msw");
    expect(own.run("grep", ["-r", "secret", ".git/guardlint"]).status).toBe(1);
  });

  it.each([
    ["zod", "/colinhacks/zod", true],
    ["zod", "https://zod.dev/api", true],
    ["@tanstack/react-query", "https://tanstack.com/query/latest", true],
    ["drizzle-orm", "https://orm.drizzle.team/docs", true],
    ["drizzle-orm", "/drizzle-team/drizzle-orm-docs", true],
    ["expo-router", "https://docs.expo.dev/router/introduction", true],
    ["next", "https://nextjs.org/docs", true],
    ["@supabase/supabase-js", "/supabase/supabase", true],
    ["@aws-sdk/client-s3", "https://www.npmjs.com/package/@aws-sdk/client-s3", true],
    ["react", "https://preactjs.com", false],
    ["react", "/software-mansion/react-native-svg", false],
    ["expo-camera", "https://docs.expo.dev/router", false],
    ["zod", "https://example.com/?q=zod", false],
  ])("takes %s and %s for the same library: %s", (library, subject, expected) => {
    expect(isAbout(listNames([subject]), library)).toBe(expected);
  });
});
