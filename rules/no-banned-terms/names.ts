import type { TSESTree } from "@typescript-eslint/utils";
import { Visibility } from "./visibility.ts";

/** Steps into a value that are not property names: an array's item, a function's result, a computed key. */
export const ITEM = "[]";
export const RESULT = "()";
export const ANY_KEY = "[*]";

/** Where a text lies inside a value, outermost step first. */
export type Path = readonly string[];

export const toSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** The last word of a name says what it holds: `headerTitle` is a title and `titleKey` is a key. */
const COPY = toSet(`
  title subtitle label sublabel text subtext message msg description desc placeholder hint caption heading subheading
  headline tagline tooltip alt children valuetext roledescription defaults`);
const OFTEN_COPY = toSet(`
  content body header subheader footer summary copy cta note notice warning detail question answer legend helper greeting
  instruction explanation disclaimer announcement strings translation html`);
/** These are copy where a component or a toast takes them, and data anywhere else. */
const COPY_IN_UI = toSet("error success loading empty fallback option item tab choice segment prefix suffix");
const IDENTIFYING = toSet(`
  id key route path pathname href url uri src icon class event screen slug query sql selector pattern regex
  token ns namespace prompt comment cy qa tx`);
/** Mostly data. A `reason` or an `error` that code returns is as often for a log as for a user. */
const OFTEN_DATA = toSet(`
  type kind variant mode status state to link source image tag code role color size for by as ref target action category
  context scope field column table channel topic error reason cause`);
/** Copy as often as data. A mail has a `subject` and so has a permission; a form's `required` holds its message. */
const EITHER = toSet("name value subject required");
/** Nothing below a name with one of these words is copy. */
const NEVER_COPY = toSet(`
  log logs logger logging debug analytics tracking telemetry sentry mock mocks fixture fixtures testid style styles sx css
  headers where`);

/** `logOut` is no log. */
export function getWords(name: string): string[] {
  return name
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, " ")
    .toLowerCase()
    .replace(/\blog[ _-](?=in\b|out\b)/g, "log")
    .split(/[^a-z]+/)
    .filter(Boolean);
}

function endsWithOneOf(words: string[], set: ReadonlySet<string>): boolean {
  const last = words.at(-1) ?? "";
  return set.has(last) || set.has(last.replace(/s$/, ""));
}

export function isCopyName(name: string): boolean {
  return endsWithOneOf(getWords(name), COPY);
}

/** What the names around a text say of it. The innermost that says anything decides. `isUi`: it is being shown. */
export function judgeNames(path: Path, { isUi = false } = {}): Visibility | undefined {
  const names = path.filter((step) => step !== ITEM && step !== RESULT).map(getWords);
  if (names.some((words) => words.some((word) => NEVER_COPY.has(word)))) return Visibility.hidden;
  for (const [depth, words] of names.toReversed().entries()) {
    const isInnermost = depth === 0;
    if (endsWithOneOf(words, COPY))
      return isUi && isInnermost ? Visibility.shown : Visibility.unlessIdentifier;
    if (endsWithOneOf(words, OFTEN_COPY)) return Visibility.unlessIdentifier;
    if (isUi && isInnermost && endsWithOneOf(words, COPY_IN_UI)) return Visibility.unlessIdentifier;
    // `className` and `routeName` are a class and a route.
    const isIdentifying = endsWithOneOf(words.at(-1) === "name" ? words.slice(0, -1) : words, IDENTIFYING);
    if (isIdentifying && isInnermost) return Visibility.hidden;
    if (isIdentifying || endsWithOneOf(words, OFTEN_DATA)) return Visibility.ifAddressedToUser;
    if (EITHER.has(words.at(-1) ?? "")) return Visibility.ifSentence;
  }
  return undefined;
}

const TEXT_FIELD = /^(?:input|textarea|\w*(?:Input|TextField|Textarea|TextArea))$/;

export function judgeAttribute(attribute: TSESTree.JSXAttribute, path: Path): Visibility {
  const name = getAttributeName(attribute);
  if (name === "name" || /^(?:data|sentry|ph)-(?!tooltip|tip$|placeholder)/.test(name))
    return Visibility.hidden;
  if (name === "i18nKey") return Visibility.ifWords;
  const element = attribute.parent;
  const getSibling = (wanted: string) =>
    element.attributes.find(
      (other): other is TSESTree.JSXAttribute =>
        other.type === "JSXAttribute" && getAttributeName(other) === wanted,
    );
  if (name === "description" && getSibling("defaultMessage")) return Visibility.hidden;
  if (/^(?:value|defaultValue)$/.test(name) && TEXT_FIELD.test(getElementName(element.parent))) {
    const type = getSibling("type")?.value;
    const isUnseen = type?.type === "Literal" && /^(?:hidden|radio|checkbox)$/.test(String(type.value));
    return isUnseen ? Visibility.hidden : Visibility.unlessIdentifier;
  }
  return judgeNames([name, ...path], { isUi: true }) ?? Visibility.ifSentence;
}

function getAttributeName({ name }: TSESTree.JSXAttribute): string {
  return name.type === "JSXIdentifier" ? name.name : name.name.name;
}

/** `Text` for both `<Text>` and `<Animated.Text>`. */
export function getElementName(element: TSESTree.JSXElement | TSESTree.JSXFragment): string {
  if (element.type === "JSXFragment") return "";
  const { name } = element.openingElement;
  if (name.type === "JSXMemberExpression") return name.property.name;
  return name.type === "JSXIdentifier" ? name.name : name.name.name;
}
