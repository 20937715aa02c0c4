import { splitWords } from "../../platform/words.ts";

/** A named colour in a token file. */
export interface Token {
  /** As a person would write it: `colors.brand`, `var(--brand)` or `color.brand`. */
  name: string;
  /** As its file spells it. */
  value: string;
  file: string;
  /** False when it may hold another colour at run time, or belongs to one theme of several. */
  isConstant: boolean;
  /** Whether `name` is CSS. */
  isCss?: boolean;
  /** Absent when a script cannot read it from its file. */
  access?: ScriptAccess;
}

export interface ScriptAccess {
  format: "esm" | "commonjs" | "json";
  exportName: string;
  /** The name to import it under. */
  localName: string;
  /** The keys from the export down to the token. */
  keys: string[];
  /** Whether TypeScript knows it as this one string, as under `as const`. */
  hasLiteralType: boolean;
}

const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

/** `colors.gray[100]["on-dark"]` */
export function formatAccess(root: string, keys: readonly string[], quote = '"'): string {
  const format = (key: string) => {
    if (IDENTIFIER.test(key)) return `.${key}`;
    if (/^(?:0|[1-9]\d{0,9})$/.test(key)) return `[${key}]`;
    return /^[\w ./-]*$/.test(key) ? `[${quote}${key}${quote}]` : `[${JSON.stringify(key)}]`;
  };
  return root + keys.map(format).join("");
}

/** Whether a group's name makes it one theme of several: `dark`, `lightColors`, `theme-dark`. */
export function isThemeName(name: string): boolean {
  return splitWords(name).some((word) => word === "light" || word === "dark");
}
