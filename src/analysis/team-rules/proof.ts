import { createMemo } from "../../platform/memo.ts";
import { catchFault, RuleError, type Example, type RuleFault, type TeamRule } from "./rule.ts";

/** What an example holds that is judged alone, and whether the rule reports it. */
export interface Trial {
  /** Lines below the opening fence. */
  offset: number;
  isReported: boolean;
  /** Why not, where the example itself may be at fault. */
  hint?: string;
}

const proofs = createMemo<RuleFault[]>();

/** The faults of a rule that loads. `prepare` throws for a pattern that cannot be read. Tried once for each rule. */
export function prove(
  rule: TeamRule,
  prepare: () => void,
  tryExample: (example: Example) => Trial[],
): RuleFault[] {
  return proofs(rule, "", () => {
    const unreadable = catchFault(rule.file, () => (prepare(), undefined));
    if (unreadable) return [unreadable];
    return rule.examples.flatMap((example) =>
      catchFault(rule.file, () =>
        checkExample(
          rule,
          example,
          atLine(example.line, () => tryExample(example)),
        ),
      ),
    );
  });
}

function checkExample({ file }: TeamRule, { isCorrect, line }: Example, trials: Trial[]): RuleFault[] {
  if (trials.length === 0) throw new RuleError(line, "This example is empty.");
  return trials
    .filter(({ isReported }) => isReported === isCorrect)
    .map(({ offset, hint }) => {
      const cause = isCorrect
        ? "The rule reports this correct example."
        : "The rule misses this incorrect example.";
      return { file, line: line + offset, cause: hint === undefined ? cause : `${cause} ${hint}` };
    });
}

/** Gives a line to the error that `work` throws. */
export function atLine<T>(line: number | undefined, work: () => T): T {
  const result = catchFault("", () => ({ value: work() }));
  if ("value" in result) return result.value;
  throw new RuleError(line, result.cause);
}

/** Tries each line of an example alone, but for empty ones and comments. */
export function tryLines({ text }: Example, isReported: (line: string) => boolean): Trial[] {
  return text
    .split("\n")
    .flatMap((line, index) =>
      /^\s*(?:#|$)/.test(line) ? [] : { offset: index + 1, isReported: isReported(line.trim()) },
    );
}
