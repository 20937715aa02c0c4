import { describe, expect, it } from "vitest";
import { checkAssignment, readAssignment } from "../../../../src/workflow/delegate/check.ts";
import { runDelegation } from "../../../../src/workflow/delegate/run.ts";
import { createTicket, createWorkflow, quiet, TICKET } from "../ledger/support.ts";

const SPEC_PATH = `docs/spec/${TICKET}.md`;
const SPEC =
  "## Create\n- src/total.ts\n## Change\n- src/main.ts\n## Delete\n- src/old.ts\n## Symbols\n- total\n";
const BASE = { [SPEC_PATH]: SPEC, "src/main.ts": "", "src/old.ts": "export const legacy = 1;\n" };
const TOTAL = "export function total() { return 1; }\n";
const MAIN = 'import { total } from "./total";\nconsole.log(total());\n';

const check = (project) => checkAssignment(project.workspace(), readAssignment(project.workspace(), TICKET));

describe("the diff against the spec", () => {
  it("names each departure, and passes committed and uncommitted work that matches", () => {
    const project = createWorkflow(BASE);
    project.git("checkout", "-qb", TICKET);
    project.write({ "src/extra.ts": "// total", "yarn.lock": "" });
    expect(check(project).map(({ message }) => message)).toEqual([
      "src/total.ts is to be created, and does not exist.",
      "src/main.ts is to be changed, and is unchanged.",
      "src/old.ts is to be deleted, and is still there.",
      "src/extra.ts changed, and the spec does not list it.",
      "`total` is to be added, and no changed file declares it.",
    ]);
    project.commit({ "src/extra.ts": null, "src/total.ts": TOTAL });
    project.write({ "src/main.ts": MAIN, "src/old.ts": null });
    expect(check(project)).toEqual([]);
  });
});

it("leaves an earlier task's changes out of the diff", async () => {
  const project = await createTicket(["T1 | a | lib | `true` |", "T2 | b | src | `true` |"], BASE);
  project.write({
    "lib/a.ts": "export const a = 1;",
    "src/total.ts": TOTAL,
    "src/main.ts": MAIN,
    "src/old.ts": null,
  });
  expect(check(project).map(({ kind }) => kind)).toEqual(["unlisted", "unused-export"]);
  await project.verify("T1");
  expect(check(project)).toEqual([]);
});

describe("new exports", () => {
  const project = createWorkflow({
    ...BASE,
    "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
    "guardlint.config.json": { delegate: { entryPoints: ["src/public.ts"] } },
  });
  function findUnused(files) {
    project.git("checkout", ".");
    project.git("clean", "-fdq");
    project.write({ "src/total.ts": TOTAL, ...files });
    return check(project)
      .filter(({ kind }) => kind === "unused-export")
      .map(({ message }) => /`(\w+)`/.exec(message)?.[1] ?? "default");
  }

  it.each(
    Object.entries({
      "nothing refers to it": {},
      "only a test or a story calls it": { "src/total.test.ts": MAIN, "src/total.stories.tsx": MAIN },
      "it is only imported": { "src/main.ts": 'import { total } from "./total";' },
      "barrels only pass it on": {
        "src/index.ts": 'export * from "./total"; export * from "./main";',
        "src/main.ts": 'import { total } from "./index"; export { total };',
      },
      "it calls only itself": { "src/total.ts": "export const total = (n) => total(n - 1);" },
      "its name is in a comment, a string and a property": {
        "src/main.ts": 'import { total } from "./total"; // total\nlog("total", cart.total, { total: 1 });',
      },
      "a parameter shadows it": {
        "src/main.ts": 'import { total } from "./total";\n[].map((total) => total);',
      },
      "another module's export of that name is used": {
        "src/main.ts": 'import { total } from "./elsewhere";\ntotal();',
      },
      "a namespace takes another member": {
        "src/main.ts": 'import * as sums from "./total";\nsums.other();',
      },
    }),
  )("fail when %s", (_, files) => {
    expect(findUnused(files)).toEqual(["total"]);
  });

  it.each(
    Object.entries({
      "it is called": { "src/main.ts": MAIN },
      "it is called from JavaScript, beside a namesake": {
        "src/main.js": `${MAIN}[].map((total) => total);`,
      },
      "it comes renamed through an alias and barrels": {
        "src/index.ts": 'export { total as sum } from "./total.js";',
        "src/all.ts": 'export * from "./index";',
        "src/main.ts": 'import { sum as add } from "@/all";\nlog({ add });',
      },
      "its own module uses it": {
        "src/total.ts": `export interface Cart {}\nexport const total = (Cart: Cart) => 1;\ntotal({});`,
      },
      "a namespace is handed on whole": {
        "src/main.ts": 'import * as schema from "./total";\ndrizzle({ schema });',
      },
      "it is a component, exported twice": {
        "src/total.ts": "export const Total = () => null;\nexport default Total;",
        "src/view.tsx": 'import Sum from "./total";\nrender(<Sum />);',
      },
      "it is loaded lazily": { "src/main.ts": 'import("./total").then((module) => module.total());' },
      "a workspace package's user calls it": { "apps/a/main.ts": MAIN.replace("./total", "@acme/sums") },
      "it has a twin for each platform": {
        "src/total.web.ts": TOTAL,
        "src/total.tv.ts": TOTAL,
        "src/main.ts": MAIN,
      },
      "it has only moved": { "src/total.ts": "export const legacy = 1;", "src/old.ts": null },
      "it is a route or an entry point": {
        "src/total.ts": "",
        "app/(tabs)/[id].tsx": "export default function Screen() {}",
        "app/cart+api.ts": "export function GET() {}",
        "src/public.ts": TOTAL,
      },
    }),
  )("pass when %s", (_, files) => {
    expect(findUnused(files)).toEqual([]);
  });

  it("are found in every form, also beside a route's own", () => {
    const forms =
      "export const { a, b: [c] } = x; export type D = 1; export enum E {} const f = 1; export { f as g }; export default class {}";
    expect(findUnused({ "src/total.ts": forms, "app/index.tsx": "export const helper = 1;" })).toEqual([
      "helper",
      "a",
      "c",
      "D",
      "E",
      "g",
      "default",
    ]);
  });
});

describe("delegate run", () => {
  /** The delegate is a script that claims success, and does the nth step on its nth start. */
  async function delegate(...steps) {
    const cases = steps.map((step, index) => `${index + 1}) ${step};;`).join("\n");
    const project = await createTicket(
      ["T1 | a | src | `grep -q fixed src/main.ts \\|\\| { echo not fixed; exit 1; }` |"],
      {
        ...BASE,
        "guardlint.config.json": { delegate: { command: "sh agent.sh {spec}" } },
        "agent.sh": `echo "$1" >> .git/starts; n=$(grep -c . .git/starts); cat > .git/prompt-$n\ncase $n in\n${cases}\nesac\necho All done!`,
        "solution/total.txt": TOTAL,
        "solution/main.txt": MAIN,
      },
    );
    project.write({ "draft.txt": "the person's" });
    const result = await runDelegation(project.workspace(), readAssignment(project.workspace(), TICKET), {
      progress: quiet,
    });
    return { project, result };
  }
  const CREATE = "cp solution/total.txt src/total.ts; rm src/old.ts; echo // > src/main.ts";

  it("feeds back the check, then the verification, until both pass", async () => {
    const { project, result } = await delegate(
      CREATE,
      "cp solution/main.txt src/main.ts",
      "echo // fixed >> src/main.ts; exit 1",
    );
    expect(result).toEqual({ passed: true, attempts: 3, tasks: ["T1"], failures: [] });
    expect(project.read(".git/starts")).toBe(`${SPEC_PATH}\n`.repeat(3));
    expect(project.read(".git/prompt-1")).toContain(SPEC);
    expect(project.read(".git/prompt-2")).toContain("no production code uses the new export `total`");
    expect(project.read(".git/prompt-3")).toContain("exited with 1.\nnot fixed");
    expect(project.ledger().tasks).toMatchObject([
      { passes: true, retries: 1, started_at: expect.any(String) },
    ]);
  });

  it("gives up after the last attempt, whatever the delegate says or does to the spec", async () => {
    const { project, result } = await delegate(
      `echo // fixed > src/main.ts; printf '## Change\\n- src/main.ts' > ${SPEC_PATH}`,
    );
    expect(result).toMatchObject({ passed: false, attempts: 3 });
    expect(result.failures.join("\n")).toMatch(/src\/total.ts is to be created[^]*SHOP-12.md was changed/);
    expect(project.ledger().tasks[0].passes).toBe(false);
  });
});
