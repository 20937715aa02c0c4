import { isKnown, UNKNOWN } from "../../actions.ts";
import type { Scope } from "../scope.ts";
import type { ParameterExpansionPart, Word } from "../../../platform/shell/syntax.ts";
import { isGlob, matchesWildcards, unquote } from "./pattern.ts";

/** Trimming tries every length, so it is kept to values no longer than a path. */
const MAX_TRIMMED_LENGTH = 500;

/** The value of `$name` or `${name[index]}`. Only `$@` and `${name[@]}` give more or fewer than one. */
export function lookUp(name: string, index: string | undefined, scope: Scope): readonly string[] {
  if (name === "@" || name === "*") return select(scope.args, name);
  if (/^[1-9]\d*$/.test(name)) return select(scope.args, String(Number(name) - 1));
  return select(scope.get(name), index ?? "0");
}

function select(values: readonly string[] | undefined, index: string): readonly string[] {
  if (!values) return [UNKNOWN];
  if (index === "@") return values;
  if (index === "*") return [values.join(" ")];
  const isCertain = /^\d+$/.test(index) && (index === "0" || values.every(isKnown));
  return [isCertain ? (values[Number(index)] ?? "") : UNKNOWN];
}

/** `${name}` with a default, a trimmed end or a plain replacement. Any other operation gives an unknown value. */
export function expandParameter(
  { parameter, index, prefix, operation }: ParameterExpansionPart,
  scope: Scope,
  toPattern: (word: Word) => string,
): readonly string[] {
  const values = prefix ? [UNKNOWN] : lookUp(parameter, index?.text, scope);
  if (!operation) return values;
  // The operand is read in any case, since it may hold a command.
  const operand = "operand" in operation && operation.operand ? toPattern(operation.operand) : UNKNOWN;
  const [value = ""] = values;
  if (values.length > 1 || !isKnown(value)) return [UNKNOWN];

  if (operation.type === "Default" && (value !== "" || operation.operator.startsWith(":"))) {
    const usesOperand = operation.operator.endsWith("+") === (value !== "");
    return [usesOperand ? unquote(operand) : value];
  }
  if (operation.type === "Remove" && isKnown(operand) && value.length <= MAX_TRIMMED_LENGTH) {
    return [trim(value, operand, operation.operator)];
  }
  if (operation.type === "Replace" && (operation.operator === "/" || operation.operator === "//")) {
    const search = toPattern(operation.pattern);
    const replacement = unquote(toPattern(operation.replacement));
    const isPlain = isKnown(search) && !isGlob(search) && search !== "" && !replacement.includes("&");
    if (!isPlain || value.length > MAX_TRIMMED_LENGTH) return [UNKNOWN];
    return [value[operation.operator === "/" ? "replace" : "replaceAll"](unquote(search), () => replacement)];
  }
  return [UNKNOWN];
}

function trim(value: string, pattern: string, operator: "#" | "##" | "%" | "%%"): string {
  for (let step = 0; step <= value.length; step++) {
    const length = operator.length === 1 ? step : value.length - step;
    const cut = operator.startsWith("#") ? length : value.length - length;
    const [head, tail] = [value.slice(0, cut), value.slice(cut)];
    const [removed, kept] = operator.startsWith("#") ? [head, tail] : [tail, head];
    if (matchesWildcards(pattern, removed)) return kept;
  }
  return value;
}
