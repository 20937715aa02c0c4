import path from "node:path";
import { isKnown } from "../../actions.ts";
import { LimitError, LIMITS } from "../limits.ts";
import { matchesWildcards } from "../words/pattern.ts";

export interface Found {
  file: string;
  /** As `find` prints it. */
  shown: string;
  type: "f" | "d" | "l";
}

export type FindAction =
  | { kind: "delete" }
  | { kind: "print"; end: string }
  | { kind: "exec"; argv: string[]; isBatch: boolean; isInFolder: boolean };

interface Outcome {
  actions: FindAction[];
  isPruned: boolean;
  /** False once a test was reached that cannot be answered, such as `-mtime`. No action after it counts. */
  isCertain: boolean;
}

type Test = (found: Found, outcome: Outcome) => boolean;

interface Expression {
  actions: FindAction[];
  minDepth: number;
  maxDepth: number;
  evaluate: (found: Found) => Outcome;
}

const ALWAYS_TRUE = new Set(["-depth", "-xdev", "-mount", "-true", "-follow", "-noleaf"]);

const unanswerable: Test = (_, outcome) => (outcome.isCertain = false);

/** The expression of `find`, with the grammar that POSIX gives it. */
export function parseExpression(words: readonly string[]): Expression {
  const actions: FindAction[] = [];
  const depths = { minDepth: 0, maxDepth: Infinity };
  let at = 0;
  const accept = (...wanted: string[]) => wanted.includes(words[at] ?? "") && ++at > 0;

  const act = (action: FindAction): Test => {
    actions.push(action);
    return (_, outcome) => outcome.isCertain && outcome.actions.push(action) > 0;
  };

  function parseOr(depth: number): Test {
    const alternatives = [parseAnd(depth)];
    while (accept("-o", "-or")) alternatives.push(parseAnd(depth));
    return (found, outcome) => alternatives.some((test) => test(found, outcome));
  }

  function parseAnd(depth: number): Test {
    const tests: Test[] = [];
    while (at < words.length && !["-o", "-or", ")"].includes(words[at] ?? "")) {
      if (!accept("-a", "-and")) tests.push(parsePrimary(depth));
    }
    return (found, outcome) => tests.every((test) => test(found, outcome));
  }

  function parsePrimary(depth: number): Test {
    if (depth > LIMITS.depth) throw new LimitError(`it nests more than ${LIMITS.depth} expressions`);
    const word = words[at++] ?? "";
    switch (word) {
      case "(": {
        const test = parseOr(depth + 1);
        accept(")");
        return test;
      }
      case "!":
      case "-not": {
        const test = parsePrimary(depth + 1);
        return (found, outcome) => !test(found, outcome);
      }
      case "-name":
      case "-iname":
      case "-path":
      case "-ipath":
      case "-wholename":
        return matchName(word, words[at++] ?? "");
      case "-type": {
        const types = (words[at++] ?? "").split(",");
        return ({ type }) => types.includes(type);
      }
      case "-mindepth":
      case "-maxdepth":
        depths[word === "-mindepth" ? "minDepth" : "maxDepth"] = Number(words[at++]) || 0;
        return () => true;
      case "-prune":
        return (_, outcome) => (outcome.isPruned = true);
      case "-delete":
        return act({ kind: "delete" });
      case "-print":
      case "-print0":
        return act({ kind: "print", end: word === "-print" ? "\n" : "\0" });
      case "-exec":
      case "-execdir":
        return parseExec(word === "-execdir");
      default:
        return ALWAYS_TRUE.has(word) ? () => true : unanswerable;
    }
  }

  function parseExec(isInFolder: boolean): Test {
    const start = at;
    while (at < words.length && words[at] !== ";" && !(words[at] === "+" && words[at - 1] === "{}")) at++;
    const isBatch = words[at] === "+";
    const record = act({ kind: "exec", argv: words.slice(start, at++), isBatch, isInFolder });
    // As a test, it is true when the program succeeds.
    const isTest = !isBatch && at < words.length && ![")", "-o", "-or"].includes(words[at] ?? "");
    return (found, outcome) => record(found, outcome) && (!isTest || unanswerable(found, outcome));
  }

  const test = parseOr(0);
  const print = actions.length === 0 ? act({ kind: "print", end: "\n" }) : undefined;
  const evaluate = (found: Found) => {
    const outcome: Outcome = { actions: [], isPruned: false, isCertain: true };
    if (test(found, outcome)) print?.(found, outcome);
    return outcome;
  };
  return { actions, ...depths, evaluate };
}

function matchName(option: string, pattern: string): Test {
  if (!isKnown(pattern)) return unanswerable;
  const fold = (text: string) => (option.startsWith("-i") ? text.toLowerCase() : text);
  const isName = option === "-name" || option === "-iname";
  return ({ shown }) => matchesWildcards(fold(pattern), fold(isName ? path.basename(shown) : shown));
}
