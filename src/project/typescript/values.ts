import { isRecord } from "../../platform/jsonc.ts";
import { lazy, memoize } from "../../platform/lazy.ts";

/** What an expression is known to hold without running it. */
export type Value = StringValue | ObjectValue | ImportValue | FunctionValue | Choice | typeof UNKNOWN;

export interface StringValue {
  kind: "string";
  text: string;
  /** False when `text` is only how the string starts. */
  isComplete: boolean;
  /** The file that spells it out. */
  file: string;
}

/** An object, array, enum or module. Members are worked out when asked for, so that unused imports stay unread. */
export interface ObjectValue {
  kind: "object";
  keys(): string[];
  get(key: string): Value | undefined;
  isArray?: boolean;
}

/** Something reached from an import that has not been followed, or that names a package. */
export interface ImportValue {
  kind: "import";
  specifier: string;
  /** The members read from it, with `CALL` for each call. */
  steps: string[];
}

interface FunctionValue {
  kind: "function";
  getResult(): Value;
}

/** One of several values. With `UNKNOWN` among them, the others are only likely. */
interface Choice {
  kind: "choice";
  options: Option[];
}

export type Option = Exclude<Value, Choice>;

export const UNKNOWN = { kind: "unknown" } as const;
export const CALL = "()";

/** Past these, a value is only partly known. They keep generated code from multiplying out. */
const MAX_OPTIONS = 32;
const MAX_LENGTH = 1000;
const MAX_LAYERS = 200;

export function getOptions(value: Value): Option[] {
  return value.kind === "choice" ? value.options : [value];
}

export function oneOf(values: Value[]): Value {
  const options = [...new Set(values.flatMap(getOptions))];
  if (options.length <= 1) return options[0] ?? UNKNOWN;
  const isCut = options.length > MAX_OPTIONS;
  return { kind: "choice", options: isCut ? [...options.slice(0, MAX_OPTIONS - 1), UNKNOWN] : options };
}

export function mapOptions(value: Value, map: (option: Option) => Value): Value {
  return oneOf(getOptions(value).map(map));
}

export function toString(text: string, file: string): StringValue {
  return { kind: "string", text, isComplete: true, file };
}

export function toImport(specifier: string): Value {
  return { kind: "import", specifier, steps: [] };
}

/** The text of a value that is exactly one known string. */
export function getText(value: Value): string | undefined {
  return value.kind === "string" && value.isComplete ? value.text : undefined;
}

/** A `key` that is not known may be any of them. */
export function getMember(value: Value, key: string | undefined): Value {
  return mapOptions(value, (option) => {
    if (key === undefined) return option.kind === "object" ? getAnyMember(option) : UNKNOWN;
    if (option.kind === "object") return option.get(key) ?? UNKNOWN;
    return option.kind === "import" ? { ...option, steps: [...option.steps, key] } : UNKNOWN;
  });
}

function getAnyMember(object: ObjectValue): Value {
  const keys = object.keys().slice(0, MAX_OPTIONS);
  return oneOf([UNKNOWN, ...keys.map((key) => object.get(key) ?? UNKNOWN)]);
}

export function getCallResult(callee: Value): Value {
  return mapOptions(callee, (option) =>
    option.kind === "function" ? option.getResult() : getMember(onlyImport(option), CALL),
  );
}

function onlyImport(option: Option): Value {
  return option.kind === "import" ? option : UNKNOWN;
}

/** `left + right`. What a package returned stays itself, since a URL still starts the same with more after it. */
export function concatenate(left: Value, getRight: () => Value): Value {
  return mapOptions(left, (start) => {
    if (start.kind !== "string") return onlyImport(start);
    if (!start.isComplete) return start;
    if (start.text === "") return getRight();
    return mapOptions(getRight(), (end) =>
      end.kind === "string" && start.text.length + end.text.length <= MAX_LENGTH
        ? { ...start, text: start.text + end.text, isComplete: end.isComplete }
        : { ...start, isComplete: false },
    );
  });
}

export type Members = Map<string, () => Value>;

export function toObject(members: Members, isArray = false): ObjectValue {
  return { kind: "object", keys: () => [...members.keys()], get: (key) => members.get(key)?.(), isArray };
}

/** A part of an object literal: one property, or what is spread into it. */
export type ObjectPart = Value | [key: string, getValue: () => Value];

/** Later parts win. A spread that is not fully known may replace any member before it. */
export function buildObject(parts: ObjectPart[]): ObjectValue {
  const layers: (Members | Option[])[] = [];
  for (const part of parts) {
    const last = layers.at(-1);
    if (!Array.isArray(part)) layers.push(getOptions(part));
    else if (last instanceof Map) last.set(...part);
    else layers.push(new Map([part]));
  }
  const newestFirst = layers
    .slice(-MAX_LAYERS)
    .map((layer) => (layer instanceof Map ? [toObject(layer)] : layer))
    .reverse();

  function get(key: string): Value | undefined {
    const found: Value[] = [];
    for (const layer of newestFirst) {
      const values = layer.map((option) => (option.kind === "object" ? option.get(key) : UNKNOWN));
      found.push(...values.filter((value) => value !== undefined));
      if (layer.every((option, index) => option.kind === "object" && values[index])) return oneOf(found);
    }
    return found.length > 0 ? oneOf([...found, UNKNOWN]) : undefined;
  }
  const getKeys = (layer: Option[]) =>
    layer.flatMap((option) => (option.kind === "object" ? option.keys() : []));
  return {
    kind: "object",
    get: memoize(get),
    keys: lazy(() => [...new Set(newestFirst.toReversed().flatMap(getKeys))]),
  };
}

export function fromJson(json: unknown, file: string): Value {
  if (typeof json === "string") return toString(json, file);
  if (!isRecord(json) && !Array.isArray(json)) return UNKNOWN;
  const members = Object.entries(json).map(
    ([key, member]) => [key, once(() => fromJson(member, file))] as const,
  );
  return toObject(new Map(members), Array.isArray(json));
}

const MAX_DEPTH = 200;
let depth = 0;

/** Works a value out once. One that depends on itself, or lies at the end of an endless chain, is unknown. */
export function once(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    if (value) return value;
    if (depth >= MAX_DEPTH) return UNKNOWN;
    value = UNKNOWN;
    depth++;
    try {
      return (value = compute());
    } finally {
      depth--;
    }
  };
}
