export const TICKET = "SHOP-12";
export const PRD = `docs/prd/${TICKET}.md`;
export const LEDGER = `docs/ledger/${TICKET}.json`;
export const OUTCOMES = "docs/ledger/outcomes.jsonl";
export const HEADER = "| ID | Title | Scope | Verify | Depends on |\n| --- | --- | --- | --- | --- |\n";

export const quiet = { say() {}, relay() {} };

export const TWO_TASKS = [
  "T1 | Sum | `src/cart/` | `test -f src/cart/total.ts` |",
  "T2 | Show | `app/(tabs)/[id].tsx` | `true` | T1",
];

export const toPrd = (rows) => `# Cart\n\n${HEADER}${rows.map((row) => `| ${row} |\n`).join("")}`;
