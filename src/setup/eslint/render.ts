/** What a config is told of its project. */
export interface Found {
  /** By rule id, the options to write. */
  options: Record<string, Record<string, string[]>>;
  /** Locale files that the preset does not look at by itself. */
  localeGlobs: string[];
}

export interface Style {
  quote: string;
  semicolon: string;
  indent: string;
}

export const PRESET = "guardlint.configs.recommended";
export const BLOCK_NAMES = { options: "guardlint/project", locales: "guardlint/project/locale" };
export const DEFAULT_STYLE: Style = { quote: '"', semicolon: ";", indent: "  " };

const CODE_FILES = "**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}";
/** In a project without ESLint, such comments are for oxlint or a rule that is gone. `eslint --fix` would delete them. */
const KEEP_DIRECTIVES = `// An eslint-disable comment may be meant for another linter.
{ linterOptions: { reportUnusedDisableDirectives: "off" } }`;

function toLiteral(value: string, { quote }: Style): string {
  const json = JSON.stringify(value);
  return quote === '"' || value.includes(quote) ? json : quote + json.slice(1, -1) + quote;
}

function renderList(values: string[], style: Style): string {
  return `[${values.map((value) => toLiteral(value, style)).join(", ")}]`;
}

function renderObject(fields: string[], { indent }: Style): string {
  return ["{", ...fields.map((field) => `${field.replace(/^/gm, indent)},`), "}"].join("\n");
}

function renderOptions({ options }: Found, style: Style): string[] {
  const rules = Object.entries(options).map(([ruleId, values]) => {
    const fields = Object.entries(values).map(([key, list]) => `${key}: ${renderList(list, style)}`);
    return `${toLiteral(ruleId, style)}: [${toLiteral("error", style)}, { ${fields.join(", ")} }]`;
  });
  const fields = [
    `name: ${toLiteral(BLOCK_NAMES.options, style)}`,
    `files: ${renderList([CODE_FILES], style)}`,
    `rules: ${renderObject(rules, style)}`,
  ];
  return rules.length === 0 ? [] : [renderObject(fields, style)];
}

function renderLocales({ localeGlobs }: Found, style: Style): string[] {
  const fields = [
    `...${PRESET}.find(({ name }) => name === ${toLiteral("guardlint/recommended/locale", style)})`,
    `name: ${toLiteral(BLOCK_NAMES.locales, style)}`,
    `files: ${renderList(localeGlobs, style)}`,
  ];
  return localeGlobs.length === 0 ? [] : [renderObject(fields, style)];
}

export function renderImport(isCommonJs: boolean, style: Style): string {
  const name = toLiteral("guardlint", style);
  const statement = isCommonJs
    ? `const guardlint = require(${name}).default`
    : `import guardlint from ${name}`;
  return statement + style.semicolon;
}

/** The items that end the exported array. */
export function renderItems(found: Found, style: Style): string[] {
  return [`...${PRESET}`, ...renderOptions(found, style), ...renderLocales(found, style)];
}

export function renderNewConfig(found: Found, ignores: string[]): string {
  const ignored = ignores.length === 0 ? [] : [`{ ignores: ${renderList(ignores, DEFAULT_STYLE)} }`];
  const items = [...ignored, KEEP_DIRECTIVES, ...renderItems(found, DEFAULT_STYLE)].map(
    (item) => `${item.replace(/^/gm, "  ")},\n`,
  );
  return `${renderImport(false, DEFAULT_STYLE)}\n\nexport default [\n${items.join("")}];\n`;
}

/** For a person to paste into a config that cannot be edited safely. */
export function renderLinesToAdd(found: Found, configText: string): string {
  const isCommonJs = /\bmodule\.exports\b/.test(configText);
  const items = renderItems(found, DEFAULT_STYLE).map((item) => `${item},`);
  return [
    renderImport(isCommonJs, DEFAULT_STYLE),
    "// After every other entry of the config:",
    ...items,
  ].join("\n");
}
