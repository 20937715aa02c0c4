import { describe, expect, it } from "vitest";
import plugin from "../../configs/plugin.ts";
import { lintWithRule } from "../support/lint.ts";
import { lines, mark, unmark } from "../support/marked.ts";
import { createProject } from "../support/project.ts";

const IMPORT = 'import { runWorker } from "../lib/worker";';
const project = createProject(
  {
    "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
    "src/lib/worker.ts": "export const runWorker = (work) => work;",
    "src/lib/index.ts": 'export * from "./index"; export * from "./worker";',
    "src/kit.ts": 'import { runWorker } from "./lib"; export { runWorker };',
    "src/fake.ts": 'export * from "./lib"; export const runWorker = (work) => work;',
    "src/jobs/wrapped.ts": `${IMPORT} const job = runWorker(work); export { job as handler }; export default job;`,
    "src/jobs/bare.ts": "export async function handler() {}",
    "src/jobs/legacy.cjs":
      'const { runWorker } = require("../lib/worker"); exports.handler = runWorker(work);',
    "src/jobs/barrel.ts": 'export * from "./circle"; export * from "./wrapped";',
    "src/jobs/circle.ts": 'export * from "./barrel";',
    "src/jobs/broken.ts": "export const handler = (",
  },
  { git: false },
);

const lint = (code, options, file = "src/jobs/mail.ts") =>
  lintWithRule(project, "require-wrapper", file, code, { wrapper: "runWorker", ...options });

function check(cases, { options = {}, messageId = "notWrapped", prefix = IMPORT, file = undefined } = {}) {
  it.each(lines(cases))("%s", (line) => {
    const marked = `${prefix} ${line}`;
    const messages = lint(unmark(marked), options, file);
    expect(mark(unmark(marked), messages)).toBe(marked);
    expect(messages.filter((message) => message.messageId !== messageId)).toEqual([]);
  });
}

describe("ES modules", () => {
  check(`
    export const handler = runWorker(work), other = () => {};
    export const handler = (runWorker<Job>(work) as Handler)! satisfies Handler;
    export const handler = isLocal ? runWorker(a) : await runWorker(b);
    const a = runWorker(work), b = a; export { b as handler };
    const jobs = { mail: runWorker(work), raw: work }; export const { mail: handler } = jobs;
    export let handler; handler = runWorker(work);
    export type handler = () => void; export const helper = () => {};
    interface handler {} export { handler };
    function handler() {} export { handler as other }; export default handler;
    namespace Local { export const handler = work; }
    export const «handler» = async () => runWorker(work);
    export async function «handler»() {}
    export function handler(a: A): void; export function «handler»(a) {}
    export class «handler» {}
    export const handler = runWorker({ retries: 3 })(work);
    export const «handler» = runWorker(work)(event);
    export const «handler» = runWorker;
    export const «handler» = withSentry(runWorker(work));
    export const «handler» = runWorker(work).inner;
    export const { «handler» } = runWorker(work);
    export const «handler» = isLocal ? work : runWorker(work);
    export const «handler» = custom ?? runWorker(work);
    export let «handler» = runWorker(work); if (isLocal) handler = work;
    const jobs = { mail: runWorker(work) }; jobs.mail = work; export const «handler» = jobs.mail;
    function work() {} runWorker(work); export { work as «handler» };
    const a = () => {}; export { a as «"handler"» };
    export * as «handler» from "./wrapped";
  `);
});

it.each([
  ["runWorker(work)", "a3000", 0],
  ["work", "a3000", 1],
  ["{ run: work }", "a3000.run", 1],
])("follows a long chain of aliases of %s", (first, last, count) => {
  const chain = Array.from({ length: 3000 }, (_, index) => `a${index + 1} = a${index}`).join();
  expect(lint(`${IMPORT} const a0 = ${first}, ${chain}; export const handler = ${last};`)).toHaveLength(
    count,
  );
});

describe("CommonJS", () => {
  check(
    `
      exports.handler = void 0; exports.handler = runWorker(work); exports.other = work;
      const handler = runWorker(work); module.exports = { handler };
      function local(exports) { exports.handler = work; }
      exports.«handler» = work;
      module.exports[«"handler"»] = runWorker;
      exports.handler = runWorker(work); if (isLocal) { module.exports.«handler» = work; }
      module.exports = { async «handler»() {} };
      const api = { «handler»: work }; module.exports = exports = { ...api };
      const api = { handler: work }; module.exports = { ...api, handler: runWorker(work) };
      Object.assign(module.exports, { «handler»: work });
      Object.defineProperty(exports, «"handler"», { value: work });
      module.exports = «require("./bare")»;
    `,
    { prefix: 'const { runWorker } = require("../lib/worker");', file: "src/jobs/mail.cjs" },
  );
  check("export = { «handler»: work };");
});

describe("re-exports", () => {
  check(`
    export { handler } from "./wrapped";
    export { default as handler } from "@/jobs/wrapped";
    export { handler } from "./legacy.cjs";
    export { handler } from "./barrel";
    import * as jobs from "./wrapped"; export const handler = jobs.handler;
    export * from "./circle"; export * from "a-package"; export type { handler } from "./bare";
    export * from "./bare"; export const handler = runWorker(work);
    export { «handler» } from "./bare";
    import { handler } from "./bare"; export { «handler» };
    «export * from "./bare";»
  `);
  check(
    `
      export { «handler» } from "a-package";
      export { «handler» } from "./broken";
      import { absent } from "./bare"; export const «handler» = absent;
    `,
    { messageId: "unreadableSource" },
  );
});

describe("which function is the wrapper", () => {
  check(
    `
      import { runWorker as run } from "a"; export const handler = run(work);
      import * as lib from "a"; const run = lib.runWorker; export const handler = run(work);
      import runWorker from "a"; export const handler = runWorker(work);
      function runWorker() {} export const handler = runWorker(work);
      import { identity as runWorker } from "a"; export const «handler» = runWorker(work);
      export const «handler» = fake.runWorker(work);
    `,
    { prefix: "" },
  );
  check('import * as Sentry from "a"; export const handler = Sentry.wrapHandler(work);', {
    options: { wrapper: "Sentry.wrapHandler" },
  });

  describe.each(["@/lib/worker", "src/lib/worker.ts", "./src/lib/worker", "../lib/worker"])(
    "from %s",
    (from) => {
      check(
        `
        import { runWorker } from "@/lib/worker"; export const handler = runWorker(work);
        import { runWorker } from "../lib/worker.js"; export const handler = runWorker(work);
        import { runWorker } from "../kit"; export const handler = runWorker(work);
        import { runWorker } from "../fake"; export const «handler» = runWorker(work);
        import { runWorker } from "./worker"; export const «handler» = runWorker(work);
        const runWorker = (work) => work; export const «handler» = runWorker(work);
      `,
        { options: { from }, messageId: "otherWrapper", prefix: "" },
      );
    },
  );
});

describe("options", () => {
  check(
    `
      export const GET = runWorker(work), «POST» = work, handler = work; export default runWorker(work);
      export default async function «main»() {}
      export default «() => {}»;
      module.exports = «work»;
    `,
    { options: { exports: ["GET", "POST", "default"] } },
  );

  it("names the export and the wrapper", () => {
    expect(lint("export function handler() {}")[0].message).toBe(
      "The export `handler` is not the result of calling `runWorker`, so it bypasses what that does. Export `runWorker(…)` instead.",
    );
  });

  it("needs a wrapper, and so is in no preset", () => {
    expect(() => lintWithRule(project, "require-wrapper", "a.ts", "", {})).toThrow(
      /required property 'wrapper'/,
    );
    expect(() => lintWithRule(project, "require-wrapper", "a.ts", "")).toThrow(/fewer than 1 items/);
    expect(plugin.configs.strict.flatMap(({ rules = {} }) => Object.keys(rules))).not.toContain(
      "guardlint/require-wrapper",
    );
  });
});
