import type { Span } from "./rewrite.ts";

/** Parts of a text that are addresses or that the app replaces. Each starts only where a word does, to stay linear. */
const MACHINE_TEXT = new RegExp(
  [
    String.raw`(?<![\w+.-])(?:[a-z][\w+.-]*:\/\/|(?:mailto|tel|sms):)[^\s"<>)]*`,
    // A domain, file name, dotted key or e-mail address.
    String.raw`(?<![\w.+@-])[\w+-]+(?:[.@][\w+-]+)+(?:[/?#][^\s"<>)]*)?`,
    // A path, anchor, handle, command-line flag or Laravel's `:name`.
    String.raw`(?<![^\s("'=[\uFFFC])(?:\.{0,2}\/[^\s"<>)]+|(?:[#@:]|--)[a-z][\w-]*)`,
    // Query parameters, Python's `%(name)s`, `%name%`, `$name`, i18next's `$t(key)` and vue-i18n's `@:key`.
    String.raw`[?&][\w-]+=[^\s"<>)]*|%\(\w+\)|%[a-z_]+%|\$t\([^()]*\)|\$[a-z_]\w*|@(?:\.\w+)?:[\w.-]+`,
  ].join("|"),
  "gi",
);

/** JSX joins a line that ends a sentence to an element on the next, with no space. */
const SENTENCE_BREAK = /^\w+\.[A-Z][a-z]*$/;
const CHOICE_HEAD = /\{[^{},]*, ?(?:plural|select|selectordinal) ?,/y;

/** URLs, paths and placeholders in folded text, as two lists that are each in order and free of overlaps. */
export function findMachineText(text: string): Span[][] {
  const addresses = [...text.matchAll(MACHINE_TEXT)]
    .filter(([found]) => !SENTENCE_BREAK.test(found))
    .map(({ index, 0: found }) => ({ start: index, end: index + found.length }));
  return [addresses, findPlaceholders(text)];
}

/** `{name}` and `{{name}}`, and of an ICU choice everything but the text in its branches. */
function findPlaceholders(text: string): Span[] {
  const spans: Span[] = [];
  const open: ("argument" | "choice" | "branch")[] = [];
  let previous = 0;
  for (const { index, 0: brace } of text.matchAll(/[{}]/g)) {
    const inside = open.at(-1);
    if (inside === "argument" || inside === "choice") spans.push({ start: previous, end: index + 1 });
    previous = index + 1;
    CHOICE_HEAD.lastIndex = index;
    if (brace === "}") open.pop();
    else if (inside === "choice") open.push("branch");
    else open.push(CHOICE_HEAD.test(text) ? "choice" : "argument");
  }
  return spans;
}
