import { getString } from "../../../project/typescript/syntax.ts";
import { getBoundName, METAVARIABLE } from "../expressions.ts";
import type { Finding, Node, Range } from "../source.ts";
import { getCommentsIn, type State } from "./bindings.ts";
import { readPattern } from "./pattern.ts";

/** Expressions that fall apart when they are put beside an operator or a dot. */
const LOOSE =
  /^(?:Binary|Logical|Conditional|Assignment|Sequence|ArrowFunction|Await|Yield|Unary|Update|TSAs|TSSatisfies)Expression$/;
/** Nodes that hold an expression tightly enough for that to happen. */
const TIGHT =
  /^(?:Binary|Logical|Conditional|Member|Await|Unary|Update|TSAs|TSSatisfies|TSNonNull|TaggedTemplate)Expression$/;

/** The rule's `fix` for the code in `range`, whose first node is `node`. */
export function createFix(template: string, node: Node, range: Range, state: State): Finding["fix"] {
  const { source, bindings } = state;
  const kept: Range[] = [];
  const getCode = ({ range: each }: Pick<Node, "range">) => {
    kept.push(each);
    return source.text.slice(...each);
  };

  // A `$$$` that matched nothing takes its comma with it.
  const pruned = template.replace(
    /(,\s*)?(\$\$\$\w*)(\s*,\s*)?/g,
    (whole, before: string | undefined, rest: string, after: string | undefined) =>
      bindings.get(getBoundName(rest) ?? "")?.length === 0 ? ((before && after) ?? "") : whole,
  );
  let text = pruned.replace(METAVARIABLE, (metavariable, offset: number) => {
    const nodes = bindings.get(getBoundName(metavariable) ?? "") ?? [];
    const [before, after] = [pruned.slice(0, offset), pruned.slice(offset + metavariable.length)];
    const [first] = nodes;
    if (!first) return "";
    if (nodes.length > 1) return joinItems(nodes, getCode, source.text);
    const code = getCode(first);
    const quote = /["'`]/.exec(before.replace(/(["'`])(?:\\.|(?!\1)[^\\])*\1/g, ""))?.[0];
    // Inside a string, a string gives its text.
    if (quote && !before.endsWith("${") && getString(first) !== undefined)
      return code.slice(1, -1).replace(/\\[^]|["'`]/g, (each) => (each === quote ? `\\${each}` : each));
    const isDelimited =
      /(?:^|[([{,:]|[^=!<>]=|=>|\breturn)\s*$/.test(before) && /^\s*(?:$|[)\]},;])/.test(after);
    return first.type === "SequenceExpression" || (LOOSE.test(first.type) && !isDelimited)
      ? `(${code})`
      : code;
  });

  const type = getType(text);
  const isCallee = node.parent !== undefined && Reflect.get(node.parent, "callee") === node;
  if (LOOSE.test(type ?? "") && (isCallee || TIGHT.test(node.parent?.type ?? ""))) text = `(${text})`;
  if (source.text[range[1] - 1] === ";" && /[^;}]$/.test(text)) text += ";";

  const dropsComment = getCommentsIn(source, range).some(
    ([from, to]) => !kept.some(([start, end]) => from >= start && to <= end),
  );
  const isWhole = type !== undefined || (text === "" && node.parent?.type === "ExpressionStatement");
  return isWhole ? { text, isSafe: !state.hasMore && !dropsComment && text !== "" } : undefined;
}

/** Items that stand side by side keep what is between them. */
function joinItems(nodes: Node[], getCode: (node: Pick<Node, "range">) => string, text: string): string {
  return nodes
    .map((node, index) => {
      const previous = nodes[index - 1];
      if (!previous) return getCode(node);
      const gap: Range = [previous.range[1], node.range[0]];
      const isPlain = /^[\s,;]*$/.test(text.slice(...gap));
      const separator = node.type.startsWith("JSX")
        ? " "
        : /Statement|Declaration/.test(node.type)
          ? "\n"
          : ", ";
      return (isPlain ? getCode({ range: gap }) : separator) + getCode(node);
    })
    .join("");
}

/** `undefined` for text that is no code, which must never be written. */
function getType(code: string): string | undefined {
  try {
    return readPattern(code)[0]?.[0].type;
  } catch {
    return undefined;
  }
}
