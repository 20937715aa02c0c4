import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import {
  findVariable,
  getCalleeName,
  getKeyName,
  isFunction,
  isTransparent,
  unwrap,
} from "../../src/project/typescript/syntax.ts";
import { judgeArgument, type Call } from "./calls.ts";
import { isCodeElement } from "./code-text.ts";
import { ANY_KEY, ITEM, judgeAttribute, judgeNames, RESULT, toSet, type Path } from "./names.ts";
import { createUseIndex } from "./uses.ts";
import { Visibility } from "./visibility.ts";

const { hidden, ifAddressedToUser, ifSentence, shown } = Visibility;

/** How far one text is followed. Without a bound, recursive data has no end and a large file takes quadratic time. */
const MAX_STEPS = 400;

const KEEPS_TEXT = toSet(`
  trim trimStart trimEnd toUpperCase toLowerCase toLocaleUpperCase toLocaleLowerCase replace replaceAll padStart padEnd
  normalize toString concat slice filter sort toSorted reverse toReversed`);
const TAKES_ITEM = toSet("join find findLast at pop shift");
const RETURNS_ARGUMENT =
  /^(?:String|Object\.freeze|(?:\w+\.)?(?:useCallback|capitalize|upperFirst|startCase|truncate|dedent))$/;

/**
 * Follows a text from where it is written, through this file's expressions and variables, to where it ends up.
 * `exported` is for one that leaves the file under a name that tells nothing.
 */
export function createFlow(
  sourceCode: Readonly<TSESLint.SourceCode>,
  exported: Visibility,
): (node: TSESTree.Node) => Visibility {
  const getUses = createUseIndex();
  const known = new Map<TSESLint.Scope.Variable, Map<string, Visibility>>();
  let stepsLeft = 0;
  /** Inside a called function, what it returns belongs to that one call, and not to each of its callers. */
  let isInCallee = false;

  function leaveFile(names: Path): Visibility {
    const judged = judgeNames(names) ?? exported;
    // In one language's messages, a key such as `status` or `link` names the message and does not make it data.
    return exported === shown && judged !== hidden ? shown : judged;
  }

  function follow(node: TSESTree.Node, path: Path): Visibility {
    const { parent } = node;
    if (!parent || stepsLeft-- <= 0) return hidden;
    if (isTransparent(parent)) return follow(parent, path);
    switch (parent.type) {
      case "JSXExpressionContainer":
        if (parent.parent.type === "JSXAttribute") return judgeAttribute(parent.parent, path);
        return isCodeElement(parent.parent) || path.some(isKey) ? hidden : shown;
      case "JSXAttribute":
        return judgeAttribute(parent, path);
      case "JSXSpreadAttribute":
        return judgeNames(path, { isUi: true }) ?? ifSentence;
      case "ConditionalExpression":
        return node === parent.test ? hidden : follow(parent, path);
      case "LogicalExpression":
        return parent.operator === "&&" && node === parent.left ? hidden : follow(parent, path);
      case "BinaryExpression":
        return parent.operator === "+" ? follow(parent, path) : hidden;
      case "AwaitExpression":
      case "TemplateLiteral":
        return follow(parent, path);
      case "TaggedTemplateExpression": {
        const tag = getCalleeName(parent.tag);
        return tag === "t" || tag === "msg"
          ? shown
          : RETURNS_ARGUMENT.test(tag)
            ? follow(parent, path)
            : hidden;
      }
      case "ArrayExpression":
        return follow(parent, [ITEM, ...path]);
      case "SpreadElement":
        return follow(parent.parent, path);
      case "Property":
        if (node !== parent.value || isTranslatorNote(parent)) return hidden;
        return follow(parent.parent, [getKeyName(parent) ?? ANY_KEY, ...path]);
      case "PropertyDefinition":
      case "MethodDefinition":
        return node === parent.value ? leaveFile([getKeyName(parent) ?? ANY_KEY, ...path]) : hidden;
      case "TSEnumMember": {
        // Older parsers have no TSEnumBody between an enum and its members.
        const declaration = [parent.parent, parent.parent.parent].find(
          (each) => each.type === "TSEnumDeclaration",
        );
        const name = parent.id.type === "Identifier" ? parent.id.name : ANY_KEY;
        return node === parent.initializer ? followBinding(declaration?.id, [name]) : hidden;
      }
      case "MemberExpression":
        return node === parent.object ? followMember(parent, path) : hidden;
      case "VariableDeclarator":
        return followBinding(parent.id, path);
      case "AssignmentExpression":
      case "AssignmentPattern":
        return node === parent.right ? followBinding(parent.left, path) : hidden;
      case "ArrowFunctionExpression":
      case "ReturnStatement":
        return followResult(parent, path);
      case "CallExpression":
      case "NewExpression":
        if (node !== parent.callee) return followArgument(parent, node, path);
        return path[0] === RESULT ? follow(parent, path.slice(1)) : hidden;
      case "ExportDefaultDeclaration":
      case "ExportSpecifier":
        return leaveFile(path);
      default:
        return hidden;
    }
  }

  function followMember(member: TSESTree.MemberExpression, path: Path): Visibility {
    const key = getKeyName(member);
    const [first, ...rest] = path;
    const call = member.parent;
    if (key !== undefined && key !== first && call.type === "CallExpression" && call.callee === member) {
      if (KEEPS_TEXT.has(key)) return follow(call, path);
      if (first !== ITEM) return hidden;
      if (TAKES_ITEM.has(key)) return follow(call, rest);
      const [callback] = call.arguments;
      if (!/^(?:map|flatMap|forEach)$/.test(key) || !callback) return hidden;
      return isFunction(callback) ? followBinding(callback.params[0], rest) : leaveFile(rest);
    }
    if (first === undefined) return hidden;
    const isRead =
      key === undefined || key === first || first === ANY_KEY || (first === ITEM && /^\d+$/.test(key));
    return isRead ? refine(follow(member, rest), path) : hidden;
  }

  function followResult(node: TSESTree.Node, path: Path): Visibility {
    let owner: TSESTree.Node | undefined = node;
    while (owner && !isFunction(owner)) owner = owner.parent;
    if (!owner || isInCallee) return hidden;
    const isNamed = owner.type === "FunctionDeclaration" && owner.id;
    return isNamed ? followBinding(owner.id, [RESULT, ...path]) : follow(owner, [RESULT, ...path]);
  }

  function followArgument(call: Call, argument: TSESTree.Node, path: Path): Visibility {
    const name = getCalleeName(call.callee);
    const index = call.arguments.indexOf(argument as TSESTree.Expression);
    const isCallback = path[0] === RESULT;
    if (index === 0) {
      if (RETURNS_ARGUMENT.test(name)) return follow(call, path);
      if (name === "Platform.select" || (isCallback && /\buseMemo$/.test(name)))
        return follow(call, path.slice(1));
      if (name === "Object.values" || (isCallback && name.endsWith(".map")))
        return follow(call, [ITEM, ...path.slice(1)]);
      if (/\buseState$/.test(name)) return follow(call, ["0", ...path.slice(isCallback ? 1 : 0)]);
    }
    const judged = judgeArgument(name, index, path);
    if (judged === hidden || judged === shown) return judged;
    const inFile = followCallee(unwrap(call.callee), index, path);
    if (inFile !== undefined && (inFile === hidden || inFile > (judged ?? hidden))) return inFile;
    return judged ?? refine(follow(call, []) === shown ? ifSentence : ifAddressedToUser, path);
  }

  /** Where the callee is this file's own: a state's setter, an array's `push`, or a function that shows its parameter. */
  function followCallee(callee: TSESTree.Node, index: number, path: Path): Visibility | undefined {
    const isPush = callee.type === "MemberExpression" && getKeyName(callee) === "push";
    const name = isPush ? callee.object : callee;
    const definition = name.type === "Identifier" ? findVariable(sourceCode, name)?.defs[0] : undefined;
    if (!definition) return undefined;
    const { node } = definition;
    const value = node.type === "VariableDeclarator" && node.init ? unwrap(node.init) : node;
    if (isPush) return value.type === "ArrayExpression" ? followBinding(name, [ITEM, ...path]) : undefined;
    if (value.type === "CallExpression" && /\buseState$/.test(getCalleeName(value.callee))) {
      return follow(value, ["0", ...path]);
    }
    if (definition.type === "Parameter" || !isFunction(value) || isInCallee) return undefined;
    isInCallee = true;
    const visibility = followBinding(value.params[index], path);
    isInCallee = false;
    return visibility === shown ? shown : undefined;
  }

  function followBinding(target: TSESTree.Node | null | undefined, path: Path): Visibility {
    const [first, ...rest] = path;
    switch (target?.type) {
      case "Identifier": {
        const variable = findVariable(sourceCode, target);
        return variable ? followVariable(variable, path) : hidden;
      }
      case "AssignmentPattern":
        return followBinding(target.left, path);
      case "MemberExpression":
        return leaveFile([...getCalleeName(target).split("."), ...path]);
      case "ArrayPattern":
        // Which item of an array it is, is not tracked.
        return first === "0" ? followBinding(target.elements[0], rest) : hidden;
      case "ObjectPattern": {
        const property = target.properties.find(
          (each) => each.type === "RestElement" || getKeyName(each) === first,
        );
        if (property?.type === "RestElement") return followBinding(property.argument, path);
        return followBinding(property?.value, rest);
      }
      default:
        return hidden;
    }
  }

  function followVariable(variable: TSESLint.Scope.Variable, path: Path): Visibility {
    const results = known.get(variable) ?? new Map<string, Visibility>();
    known.set(variable, results);
    const key = [isInCallee, ...path].join("\0");
    let best = results.get(key);
    if (best !== undefined) return best;
    results.set(key, hidden);

    const { mayLeaveFile, uses } = getUses(variable, path[0]);
    best = mayLeaveFile ? leaveFile([variable.name, ...path]) : hidden;

    for (const use of uses) {
      if (best === shown || stepsLeft <= 0) break;
      const visibility = refine(follow(use, path), [variable.name, ...path]);
      if (visibility > best) best = visibility;
    }

    results.set(key, best);
    return best;
  }

  return (node) => {
    stepsLeft = MAX_STEPS;
    return node.type === "JSXElement" || node.type === "JSXFragment" ? shown : follow(node, []);
  };
}

/** Where a text's destination tells little, the names that it had on the way decide. */
function refine(visibility: Visibility, names: Path): Visibility {
  const isOpen = visibility === ifAddressedToUser || visibility === ifSentence;
  return (isOpen ? judgeNames(names) : undefined) ?? visibility;
}

function isKey(step: string): boolean {
  return step !== ITEM && step !== RESULT;
}

function isTranslatorNote(property: TSESTree.Property): boolean {
  return (
    getKeyName(property) === "description" &&
    property.parent.properties.some(
      (other) => other.type === "Property" && getKeyName(other) === "defaultMessage",
    )
  );
}
