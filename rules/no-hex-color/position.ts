import type { TSESTree } from "@typescript-eslint/utils";
import { isTransparent } from "../../src/project/typescript/syntax.ts";
import { getNameRole, type NameRole } from "./names.ts";

/** What the code around a string says of it. `text` is shown or logged, and a `stylesheet` is CSS-in-JS. */
export type Role = NameRole | "text" | "stylesheet";

const TAKES_REFERENCE =
  /^(?:\$\$?(?:eval)?|jQuery|querySelector(?:All)?|closest|matches|getElementById|locator|waitForSelector|select(?:All)?|mount|require|navigate|redirect|scrollTo\w*|(?:push|replace)State|open(?:URL)?|URL|fetch|RegExp)$/;
const TAKES_TEXT = /^(?:\w*Error|alert|confirm|prompt|t|translate|toast|\w+ByText)$/;
const TEXT_RECEIVER = /^(?:console|log|logger|toast|Alert|Sentry)$/;
const REFERENCE_RECEIVER = /^(?:router|navigation|history|location|cy|page)$/;
const STYLESHEET_TAG = /^(?:styled|css|keyframes|createGlobalStyle|injectGlobal)$/;
const OTHER_LANGUAGE_TAG = /^(?:sql|gql|graphql|md|markdown)$/;

/** Nodes that hand a string on to their parent. */
const CARRIERS = new Set([
  "ArrayExpression",
  "ArrowFunctionExpression",
  "BlockStatement",
  "ChainExpression",
  "ConditionalExpression",
  "FunctionExpression",
  "IfStatement",
  "LogicalExpression",
  "ObjectExpression",
  "ReturnStatement",
  "SpreadElement",
  "SwitchStatement",
  "TemplateLiteral",
  "TSAsExpression",
  "TSEnumBody",
  "TSNonNullExpression",
  "TSSatisfiesExpression",
  "TSTypeAssertion",
]);

/** The last name in an expression: `color` for `props.color`, and `hash` for `url.hash.toLowerCase()`. */
export function getName(node: TSESTree.Node | null | undefined): string {
  switch (node?.type) {
    case "Identifier":
    case "JSXIdentifier":
    case "PrivateIdentifier":
      return node.name;
    case "Literal":
      return String(node.value);
    case "JSXNamespacedName":
      return node.name.name;
    case "JSXMemberExpression":
    case "MemberExpression":
      return getName(node.property);
    case "ChainExpression":
    case "TSNonNullExpression":
      return getName(node.expression);
    case "CallExpression":
      return getName(node.callee.type === "MemberExpression" ? node.callee.object : node.callee);
    case "ArrayPattern":
      return getName(node.elements[0]);
    default:
      return "";
  }
}

/** The first name in an expression: `styled` for `styled(View).attrs({})`. */
function getRootName(node: TSESTree.Node): string {
  if (node.type === "MemberExpression") return getRootName(node.object);
  return node.type === "CallExpression" ? getRootName(node.callee) : getName(node);
}

/** Nodes whose own name may say nothing, while one further out does. */
const NESTED = /^(?:Property|TSEnumMember|JSXExpressionContainer|SwitchCase|\w+Expression)$/;

/** The nearest name that says something decides. A `label` gives way to a colour further out, as in `colors.title`. */
export function getRole(string: TSESTree.Node): Role | undefined {
  let label: "label" | undefined;
  /** The properties and calls passed so far, and the lists around them. */
  let distance = 0;
  for (let node = string; node.parent; node = node.parent) {
    const { parent } = node;
    if (parent.type === "ArrayExpression" && distance > 0) distance++;
    if (CARRIERS.has(parent.type)) continue;
    const role = getRoleIn(parent, node);
    if (role === "stylesheet") return node === string ? role : "color";
    if (role === "color" || isInColorTable(parent)) return "color";
    // `selectors = { main: "#abc" }` speaks of its members, but `orders = [{ dot: "#f00" }]` does not.
    if (role === "reference" && distance === 1 && isCollection(parent)) return role;
    if (role === "label" && distance === 0) label = role;
    else if (role !== undefined && distance === 0) return role;
    if (!NESTED.test(parent.type)) break;
    if (/^(?:Property|TSEnumMember)$/.test(parent.type)) distance += 1;
    if (/^(?:Call|New)Expression$/.test(parent.type)) distance += 2;
  }
  return label;
}

/** In `LABEL_COLORS = { bug: "#d73a4a" }`, a key says what has the colour. */
function isInColorTable(property: TSESTree.Node): boolean {
  if (property.type !== "Property" || property.value.type !== "Literal") return false;
  let owner = property.parent.parent;
  while (isTransparent(owner)) owner = owner.parent;
  const name = owner.type === "VariableDeclarator" ? owner.id : owner.type === "Property" ? owner.key : null;
  return /(?:colou?r(?:s|_?map)|palette)$/i.test(getName(name));
}

function isCollection(node: TSESTree.Node): boolean {
  return (
    node.type === "TSEnumDeclaration" || (node.type === "VariableDeclarator" && /s$/i.test(getName(node.id)))
  );
}

function getRoleIn(parent: TSESTree.Node, node: TSESTree.Node): Role | undefined {
  switch (parent.type) {
    case "Property":
      if (parent.key !== node) return getNameRole(getName(parent.key));
      return parent.value.type === "ObjectExpression" ? "reference" : undefined;
    case "PropertyDefinition":
    case "MethodDefinition":
      return getNameRole(getName(parent.key));
    case "FunctionDeclaration":
      return soften(getNameRole(getName(parent.id)));
    case "VariableDeclarator":
    case "TSEnumDeclaration":
    case "TSEnumMember":
      return getNameRole(getName(parent.id));
    case "AssignmentExpression":
    case "AssignmentPattern":
      return getNameRole(getName(parent.left));
    case "BinaryExpression":
      if (parent.operator !== "+")
        return getNameRole(getName(parent.left === node ? parent.right : parent.left));
      return parent.right === node && getNameRole(getName(parent.left)) === "reference"
        ? "reference"
        : undefined;
    case "SwitchCase":
      return parent.test === node ? getNameRole(getName(parent.parent.discriminant)) : undefined;
    case "JSXAttribute":
      return getAttributeRole(getName(parent.name), getName(parent.parent.name));
    case "JSXElement":
      return getName(parent.openingElement.name) === "style" ? "color" : "text";
    case "JSXFragment":
      return "text";
    case "TaggedTemplateExpression":
      if (OTHER_LANGUAGE_TAG.test(getRootName(parent.tag))) return "text";
      return STYLESHEET_TAG.test(getRootName(parent.tag)) ? "stylesheet" : undefined;
    case "CallExpression":
    case "NewExpression":
      return getArgumentRole(parent, node);
    case "ImportDeclaration":
    case "ImportExpression":
    case "ExportAllDeclaration":
    case "ExportNamedDeclaration":
    case "TSExternalModuleReference":
    case "TSLiteralType":
      return "reference";
    default:
      return undefined;
  }
}

/** A function's name says less of a string than a variable's does. */
function soften(role: NameRole | undefined): NameRole | undefined {
  return role === "reference" ? "label" : role;
}

function getAttributeRole(name: string, element: string): Role | undefined {
  // A gradient runs from one colour to another.
  if (name === "from" || name === "to")
    return /Link$|^(?:Navigate|Redirect)$/.test(element) ? "reference" : undefined;
  const role = getNameRole(name);
  return role === "label" || /^aria-|^(?:alt|htmlFor|children)$/.test(name) ? "text" : role;
}

function getArgumentRole(
  { callee, arguments: [first] }: TSESTree.CallExpression | TSESTree.NewExpression,
  node: TSESTree.Node,
): Role | undefined {
  const name = getName(callee);
  const receiver = callee.type === "MemberExpression" ? getName(callee.object) : "";
  if (TAKES_TEXT.test(name) || TEXT_RECEIVER.test(receiver)) return "text";
  if (TAKES_REFERENCE.test(name) || REFERENCE_RECEIVER.test(receiver)) return "reference";
  if (/^set(?:Attribute|Property)$/.test(name) && first !== node) return getNameRole(getName(first));
  // `setOrder("#482")` and `tags.push("#cafe")` speak of their argument; `withHash("#1e293b")` may not.
  const role = getNameRole(name) ?? getNameRole(receiver);
  return /^set|^(?:push|includes|startsWith|endsWith|has|add)$/.test(name) ? role : soften(role);
}
