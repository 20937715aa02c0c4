import { createMemo } from "../../../platform/memo.ts";
import { findVariable } from "../../../project/typescript/syntax.ts";
import { getBoundText, getDottedName, chain, type State, type States } from "../code/bindings.ts";
import { createFix } from "../code/fix.ts";
import { match } from "../code/match.ts";
import { isDeclaration, isGlobalName, isLabel } from "../code/names.ts";
import { readPattern, type Reading } from "../code/pattern.ts";
import { getFamily, getMetavariable, getRest, isSameKind } from "../code/shape.ts";
import { renderMessage, withTimeLimit } from "../expressions.ts";
import type { TeamRule } from "../rule.ts";
import {
  findNodes,
  getAncestors,
  getChildren,
  type Finding,
  type Node,
  type Range,
  type ScriptSource,
} from "../source.ts";

const wordsByRule = createMemo<string[][]>();

export function findCode(rule: TeamRule, source: ScriptSource): Finding[] {
  const words = wordsByRule(rule, "", () => rule.patterns.map((pattern) => getNeededWords(rule, pattern)));
  const patterns = rule.patterns.filter((_, index) =>
    words[index]?.every((word) => source.text.includes(word)),
  );
  if (patterns.length === 0) return [];
  const searches = patterns.flatMap((pattern) => {
    const exportName = getExportName(rule, pattern);
    const start: State = { rule, source, exportName, bindings: new Map(), hasMore: false };
    return readPattern(pattern).map((reading) => ({
      reading,
      start,
      candidates: findCandidates(reading, start),
    }));
  });
  if (searches.every(({ candidates }) => candidates.length === 0)) return [];

  const findings = new Map<string, Finding>();
  withTimeLimit(rule, () => {
    for (const { reading, start, candidates } of searches) {
      for (const node of candidates) {
        const [found] = chain(matchReading(reading, node, start), (state) => applyModifiers(node, state));
        if (!found) continue;
        const range: Range = [node.range[0], (getRun(node, reading.length).at(-1) ?? node).range[1]];
        if (!findings.has(range.join())) findings.set(range.join(), toFinding(node, range, found));
      }
    }
  });
  return [...findings.values()];
}

function* applyModifiers(node: Node, state: State): States {
  const { not, inside, notInside } = state.rule;
  const ancestors = getAncestors(node);
  for (const placed of inside.length > 0 ? fitAny(inside, ancestors, state) : [state]) {
    const [exception] = [...fitAny(not, getSameCode(node), placed), ...fitAny(notInside, ancestors, placed)];
    if (!exception) yield { ...placed, hasMore: state.hasMore };
  }
}

/** The first way in which each of these nodes fits each pattern. */
function* fitAny(patterns: string[], nodes: Node[], state: State): States {
  for (const reading of patterns.flatMap(readPattern)) {
    for (const node of nodes) {
      const [fit] = matchReading(reading, node, state);
      if (fit) yield fit;
    }
  }
}

function toFinding(node: Node, range: Range, state: State): Finding {
  const { rule, source, bindings } = state;
  const message = renderMessage(rule, (name) => {
    const nodes = bindings.get(name);
    return nodes && getBoundText(source, nodes);
  });
  return {
    range,
    message,
    // In `const { A } = process.env` there is no expression to replace.
    fix:
      rule.fix === undefined || isDeclaration(source, node)
        ? undefined
        : createFix(rule.fix, node, range, state),
  };
}

/** Words that a file must hold for the pattern to match. They spare most rules a look at most files. */
function getNeededWords(rule: TeamRule, pattern: string): string[] {
  const code = pattern.replace(/\/\*[^]*?\*\/|\/\/.*|(["'`])(?:\\.|(?!\1).)*\1/g, " ");
  const words = code.match(/(?<![\w$&\\])[A-Za-z_]\w+(?![\w$])/g) ?? [];
  // These may be spelled another way: as a default import, a bare attribute or `<T>value`.
  const free = [getExportName(rule, pattern), "true", "as", "window", "globalThis", "self", "global"];
  return words.filter((word) => !free.includes(word));
}

/** The first identifier of a pattern, where the rule has `from`. */
function getExportName({ from }: TeamRule, pattern: string): string | undefined {
  const [top] = (from.length > 0 ? readPattern(pattern)[0] : undefined) ?? [];
  if (!top) return undefined;
  const names = findNodes(top, ["Identifier", "JSXIdentifier"]).toSorted((a, b) => a.range[0] - b.range[0]);
  const getName = (node: Node) => ("name" in node && typeof node.name === "string" ? node.name : "");
  const used = names.filter((node) => !isLabel(node)).map(getName);
  // In `const $X = useState()` it is not the variable.
  return used.find((name) => !name.startsWith("$")) ?? used[0];
}

function findCandidates([first, ...more]: Reading, { source, exportName }: State): Node[] {
  const { program } = source.script;
  const top = first.type === "ChainExpression" ? first.expression : first;
  if (more.length > 0) return findNodes(program).filter(({ type }) => /Statement$|Declaration$/.test(type));
  const metavariable = getMetavariable(top);
  const name = metavariable ?? (top.type === "Identifier" ? top.name : undefined);
  if (name === undefined) {
    const [root = "", member] = getDottedName(top)?.split(".") ?? [];
    const mayBeTakenOut = member !== undefined && (root === exportName || isGlobalName(root));
    const names = mayBeTakenOut ? findNodes(program, ["Identifier"]) : [];
    return [
      ...findNodes(program, getFamily(top.type)),
      ...names.filter((node) => standsForMember(source, node)),
    ];
  }

  const isTraced = name === exportName || isGlobalName(name);
  const types = [...getFamily("Identifier"), ...(isTraced ? getFamily("MemberExpression") : [])];
  const nodes = findNodes(program, metavariable && !isTraced ? undefined : types);
  const isUse = (node: Node) => !isDeclaration(source, node) && !/Specifier$/.test(node.parent?.type ?? "");
  return nodes.filter((node) => node !== program && !isLabel(node) && (!isTraced || isUse(node)));
}

/** `A` where `const { A } = process.env` takes it out, and each use of an import or a global. */
function standsForMember({ script }: ScriptSource, node: Node): boolean {
  if (isLabel(node) || /Specifier$/.test(node.parent?.type ?? "")) return false;
  const variable = findVariable(script.scopes, node);
  const [definition] = variable?.defs ?? [];
  if (!definition || definition.type === "ImportBinding") return true;
  return definition.name === node && node.parent.type !== "VariableDeclarator";
}

function matchReading(reading: Reading, node: Node, state: State): States {
  const [first] = reading;
  if (reading.length === 1) {
    // A wrapper such as `x!` is not a second place where `x` stands.
    const isWrapper = node.type === "ChainExpression" || node.type === "JSXExpressionContainer";
    return isWrapper && !isSameKind(first, node) ? [] : match(first, node, state);
  }
  const run = getRun(node, Infinity);
  return (function* step(at: number, from: number, current: State): States {
    const pattern = reading[at];
    if (!pattern) yield current;
    else if (getRest(pattern) !== undefined)
      for (let to = from; to <= run.length; to++) yield* step(at + 1, to, { ...current, hasMore: true });
    else yield* chain(match(pattern, run[from] ?? null, current), (next) => step(at + 1, from + 1, next));
  })(0, 0, state);
}

/** A statement and those that follow it. */
function getRun(node: Node, length: number): Node[] {
  if (length === 1 || !node.parent) return [node];
  const siblings = getChildren(node.parent);
  return siblings.slice(siblings.indexOf(node)).slice(0, length);
}

/** A node, and the `export` that belongs to it. */
function getSameCode(node: Node): Node[] {
  return node.parent?.type.startsWith("Export") ? [node, node.parent] : [node];
}
