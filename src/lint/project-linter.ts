import { randomUUID } from "node:crypto";
import path from "node:path";
import type { ESLint, Linter } from "eslint";
import { findRepository } from "../platform/git/repository.ts";
import { getErrorMessage, GuardlintError } from "../platform/errors.ts";
import { createDirectiveProbe, isGuardlintRule, type Directive } from "./directives.ts";
import { findEslintConfig } from "./eslint-config.ts";
import { inFolder } from "./in-folder.ts";
import { ConfigLoadError, loadEslint } from "./load-eslint.ts";

/** Its name cannot be known beforehand, or a comment could switch it off. */
const PROBE = `guardlint-probe-${randomUUID()}`;
const FAILED_RULE = /^(?:Error while loading rule|Rule:) ['"]([^'"]+)/m;
const NEEDS_TYPES = /type information|parserServices|parserOptions\.project/;

export interface LinterOptions {
  /** The config for a project that has none. */
  getPreset: () => Promise<Linter.Config[]>;
  /** Other plugins' rules to run beside ours. */
  extraRules: readonly string[];
  /** Whether extra rules get type information. Without it, those that need it are skipped. */
  typed?: boolean;
  fix?: boolean;
}

/** Rules that are on, by id, as `[severity, ...options]`. */
export type RuleSettings = Record<string, [1 | 2, ...unknown[]]>;

export interface LintedText {
  text: string;
  /** The findings of our rules and the extra ones. A text that does not parse has one `fatal` message. */
  messages: Linter.LintMessage[];
  /** The findings that a directive hides. */
  suppressed: Linter.LintMessage[];
  directives: Directive[];
  /** Why a rule could not do its job, such as a missing glossary. These are not among `messages`. */
  failures: string[];
  /** The text after fixes, where `fix` changed it. */
  output?: string;
}

/** The project's own ESLint and config, running only the rules that guardlint reports. Paths are absolute. */
export interface ProjectLinter {
  /** The reported rules that are on for a file. Empty when it is ignored. */
  getRules(file: string): Promise<RuleSettings>;
  /** Lints `text` as `file`, which need not exist, in the current lint scope. Await one call before the next. */
  lint(file: string, text: string): Promise<LintedText>;
}

export function createProjectLinter(options: LinterOptions): ProjectLinter {
  const { getPreset, extraRules, fix = false } = options;
  const isReported = (ruleId: string) => isGuardlintRule(ruleId) || extraRules.includes(ruleId);
  const typedRules = new Set<string>();
  const instances = new Map<string, Promise<ESLint>>();
  let probed: Directive[][] = [];

  async function createEslint(folder: string, configFile: string | undefined, typed: boolean) {
    // With single-run inference, which CI=true turns on, the parser would read the disk instead of our text.
    const parserOptions = typed
      ? { disallowAutomaticSingleRunInference: true }
      : { project: false, projectService: false, programs: null };
    return loadEslint(configFile ? { folder, file: configFile } : { folder, preset: await getPreset() }, {
      fix,
      warnIgnored: false,
      ruleFilter: ({ ruleId }) =>
        ruleId.startsWith(PROBE) || (isReported(ruleId) && (typed || !typedRules.has(ruleId))),
      overrideConfig: {
        plugins: { [PROBE]: createDirectiveProbe((found) => probed.push(found)) },
        rules: { [`${PROBE}/directives`]: "warn" },
        languageOptions: { parserOptions },
        linterOptions: { reportUnusedDisableDirectives: "off" },
      },
    });
  }

  async function withEslint<T>(
    file: string,
    typed: boolean,
    use: (eslint: ESLint) => Promise<T>,
  ): Promise<T> {
    const configFile = findEslintConfig(path.dirname(file));
    const folder = configFile ? path.dirname(configFile) : (findRepository(file)?.root ?? path.dirname(file));
    const key = `${String(typed)}:${configFile ?? folder}`;
    return inFolder(folder, async () => {
      const instance = instances.get(key) ?? createEslint(folder, configFile, typed);
      instances.set(key, instance);
      return use(await instance);
    });
  }

  async function lint(file: string, text: string, typed: boolean): Promise<LintedText> {
    probed = [];
    let result: ESLint.LintResult | undefined;
    try {
      [result] = await withEslint(file, typed, (eslint) => eslint.lintText(text, { filePath: file }));
    } catch (cause) {
      const ruleId = FAILED_RULE.exec(getErrorMessage(cause))?.[1] ?? "";
      const lacksTypes = extraRules.includes(ruleId) && NEEDS_TYPES.test(getErrorMessage(cause));
      if (!lacksTypes || (!typed && typedRules.has(ruleId))) throw describeFailure(file, cause);
      typedRules.add(ruleId);
      return lint(file, text, false);
    }
    // The probe runs once for each pass of `fix`, and never on a text that does not parse.
    const directives = probed.at(-1);
    // The typed parser refuses a file that is not on disk or not in a tsconfig. Our own rules can still judge it.
    if (typed && !directives && result?.fatalErrorCount) return lint(file, text, false);

    // ESLint also calls a faulty comment fatal, such as `eslint-env` in version 10, and runs the rules all the same.
    const isWanted = ({ ruleId, fatal }: Linter.LintMessage) =>
      fatal ? !directives : isReported(ruleId ?? "");
    const isFailure = ({ messageId }: Linter.LintMessage) => messageId === "couldNotCheck";
    const messages = result?.messages.filter(isWanted) ?? [];
    return {
      text,
      messages: messages.filter((message) => !isFailure(message)),
      failures: messages.filter(isFailure).map(({ message }) => message),
      suppressed: result?.suppressedMessages.filter(isWanted) ?? [],
      directives: directives ?? [],
      output: result?.output,
    };
  }

  const typed = options.typed === true && extraRules.length > 0;
  return {
    lint: (file, text) => lint(file, text, typed),
    async getRules(file) {
      const config = (await withEslint(file, typed, (eslint) => eslint.calculateConfigForFile(file)).catch(
        (cause: unknown) => {
          throw describeFailure(file, cause);
        },
      )) as { rules?: Record<string, [number, ...unknown[]]> } | undefined;
      const rules = Object.entries(config?.rules ?? {});
      return Object.fromEntries(
        rules.filter(([ruleId, [severity]]) => severity > 0 && isReported(ruleId)),
      ) as RuleSettings;
    },
  };
}

function describeFailure(file: string, cause: unknown): GuardlintError {
  if (cause instanceof ConfigLoadError) return cause;
  const reason = getErrorMessage(cause).replace(/\nOccurred while linting[^]*/, "");
  return new GuardlintError(`Could not lint ${file}: ${reason}`, { cause });
}
