import type { ESLint } from "eslint";

/** A comment that can silence guardlint: it names one of our rules, or no rule at all. */
export interface Directive {
  /** `config` is a comment such as `eslint guardlint/no-hex-color: off`. */
  type: "disable" | "enable" | "disable-line" | "disable-next-line" | "config";
  /** Our rules among those it names, with the setting for a `config`. Empty when it covers every rule. */
  rules: string[];
  line: number;
  column: number;
  endLine: number;
}

interface Location {
  start: { line: number; column: number };
  end: { line: number };
}

/** The part of ESLint's `SourceCode` that every language has, where it supports comments at all. */
interface InlineConfigSource {
  getDisableDirectives?(): {
    directives: { type: Directive["type"]; value: string; node: { loc: Location } }[];
  };
  applyInlineConfig?(): { configs: { config: { rules: Record<string, unknown> }; loc: Location }[] };
}

export function isGuardlintRule(ruleId: string): boolean {
  return ruleId.startsWith("guardlint/");
}

/** A plugin whose one rule, `directives`, reports nothing and hands over the comments as ESLint itself read them. */
export function createDirectiveProbe(receive: (directives: Directive[]) => void): ESLint.Plugin {
  const create = ({ sourceCode }: { sourceCode: unknown }) => {
    receive(readDirectives(sourceCode as InlineConfigSource));
    return {};
  };
  return { rules: { directives: { create } } };
}

function readDirectives(source: InlineConfigSource): Directive[] {
  const disables = (source.getDisableDirectives?.().directives ?? []).flatMap(({ type, value, node }) => {
    const named = value.split(",").flatMap((name) => name.trim().replace(/^(["'])(.*)\1$/s, "$2") || []);
    const rules = named.filter(isGuardlintRule);
    return named.length === 0 || rules.length > 0 ? { type, rules, ...locate(node.loc) } : [];
  });
  const configs = (source.applyInlineConfig?.().configs ?? []).flatMap(({ config, loc }) => {
    const rules = Object.entries(config.rules)
      .filter(([ruleId, setting]) => isGuardlintRule(ruleId) && !isPlainError(setting))
      .map(([ruleId, setting]) => `${ruleId}: ${JSON.stringify(setting)}`);
    return rules.length > 0 ? { type: "config" as const, rules, ...locate(loc) } : [];
  });
  return [...disables, ...configs];
}

/** Options could loosen a rule, and so could any other severity. */
function isPlainError(setting: unknown): boolean {
  const [severity, ...options] = [setting].flat();
  return (severity === "error" || severity === 2) && options.length === 0;
}

function locate({ start, end }: Location) {
  return { line: start.line, column: start.column + 1, endLine: end.line };
}
