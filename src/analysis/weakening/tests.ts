import { listDeclaredTests, type DeclaredTest } from "./declared-tests.ts";
import type { Edit, Weakening } from "./weakening.ts";

/** The tests that a change stops from running, or from failing. */
export function findSkippedTests({ file, before, after }: Edit): Weakening[] {
  const current = listDeclaredTests(file, after);
  const old = listDeclaredTests(file, before);
  const take = (isSame: (test: DeclaredTest) => boolean) => {
    const index = old.findIndex(isSame);
    return index === -1 ? undefined : old.splice(index, 1)[0];
  };
  const getState = (test: DeclaredTest) => (test.isInSkipped ? "skip" : test.mark);
  const skipped = new Set(old.flatMap((test) => (getState(test) === "skip" ? test.title : [])));

  return current
    .filter((test) => !take((was) => was.title === test.title && getState(was) === getState(test)))
    .map((test) => ({ test, was: take(({ title }) => title === test.title) }))
    .flatMap(({ test: { title, mark, line, hasBody, isInSkipped, inner }, was }): Weakening | [] => {
      if (mark === undefined || isInSkipped) return [];
      if (was && getState(was) === "skip" && mark !== "only") return [];
      // A plan for a test, or the record of a known bug, takes nothing away.
      if (!was && (mark === "fails" || !hasBody)) return [];
      // It was marked already, under another title.
      if (!was && take((other) => getState(other) === mark)) return [];
      if (mark === "skip" && inner.length > 0 && inner.every((each) => skipped.has(each))) return [];
      const what = {
        skip: `skips "${title}"`,
        fails: `makes "${title}" pass by failing`,
        only: `marks "${title}" as \`only\`, so that the other tests do not run`,
      }[mark];
      return {
        kind: mark === "only" ? mark : "skip",
        subject: title,
        what,
        line,
        ...(!was && { trace: title }),
      };
    });
}
