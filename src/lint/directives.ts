/** A comment that can silence a guarded rule: it names one, or no rule at all. */
export interface Directive {
  /** `config` is a comment such as `eslint guardlint/no-hex-color: off`. */
  type: "disable" | "enable" | "disable-line" | "disable-next-line" | "config";
  /** The guarded rules among those it names, with the setting for a `config`. Empty when it covers every rule. */
  rules: string[];
  line: number;
  column: number;
  endLine: number;
}

interface Location {
  start: { line: number; column: number };
  end: { line: number; column: number };
}

/** The part of ESLint's `SourceCode` that every language has, where it supports comments at all. */
export interface CommentSource {
  text: string;
  getDisableDirectives?(): {
    directives: { type: Directive["type"]; value: string; node: { loc: Location } }[];
  };
  applyInlineConfig?(): {
    configs: { config: { rules: Record<string, unknown> }; loc: Location }[];
    problems: { message: string }[];
  };
}

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;

/** The directives as ESLint itself reads them. For a processor's block, `holder` is the text of its file. */
export function readDirectives(
  source: CommentSource,
  isGuarded: (ruleId: string) => boolean,
  holder?: string,
): Directive[] {
  const disables = (source.getDisableDirectives?.().directives ?? []).flatMap(({ type, value, node }) => {
    const named = value.split(",").flatMap((name) => name.trim().replace(/^(["'])(.*)\1$/s, "$2") || []);
    const rules = named.filter(isGuarded);
    return named.length === 0 || rules.length > 0 ? { type, rules, loc: node.loc } : [];
  });
  const configs = (source.applyInlineConfig?.().configs ?? []).flatMap(({ config, loc }) => {
    const rules = Object.entries(config.rules)
      .filter(([ruleId, setting]) => isGuarded(ruleId) && !isPlainError(setting))
      .map(([ruleId, setting]) => `${ruleId}: ${JSON.stringify(setting)}`);
    return rules.length > 0 ? { type: "config" as const, rules, loc } : [];
  });
  return [...disables, ...configs].flatMap(({ loc, ...directive }) =>
    (holder === undefined ? [loc] : findInHolder(source.text, loc, holder)).map(({ start, end }) => ({
      ...directive,
      line: start.line,
      column: start.column + 1,
      endLine: end.line,
    })),
  );
}

/** Options could loosen a rule, and so could any other severity. */
function isPlainError(setting: unknown): boolean {
  const [severity, ...options] = [setting].flat();
  return (severity === "error" || severity === 2) && options.length === 0;
}

/**
 * A processor maps only findings back to the file, and may rewrite a comment: Markdown's moves one from above a
 * fence into the block. So its words are looked for, and it is taken to end just above the code that follows it.
 */
function findInHolder(block: string, { start, end }: Location, holder: string): Location[] {
  const [blockLines, lines] = [block.split(LINE_END), holder.split(LINE_END)];
  const firstLine = blockLines[start.line - 1] ?? "";
  const words = getWords(firstLine.slice(start.column, end.line === start.line ? end.column : undefined));
  const following = blockLines[end.line]?.trim() ?? "";
  const found = lines.flatMap((text, index) => {
    const column = words === "" ? -1 : text.indexOf(words);
    if (column < 0 || getWords(text.slice(column)) !== words) return [];
    const next = lines.findIndex((line, later) => later > index && line.includes(following));
    return { start: { line: index + 1, column }, end: { line: Math.max(next, index + 1), column: 0 } };
  });
  return found.length > 0 ? found : [{ start, end }];
}

function getWords(comment: string): string {
  return comment.replace(/^\/[/*]|(?:\*\/|-->).*/g, "").trim();
}
