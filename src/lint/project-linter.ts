import path from "node:path";
import type { ESLint, Linter } from "eslint";
import { getTeamRuleId } from "../analysis/team-rules/rule.ts";
import { findRepository } from "../platform/git/repository.ts";
import { getErrorMessage, GuardlintError } from "../platform/errors.ts";
import { createMemo } from "../platform/memo.ts";
import { getLintScope } from "../project/scope.ts";
import { mayBeLinted, SCRIPT_FILE } from "./candidates.ts";
import { readDirectives, type Directive } from "./directives.ts";
import { findEslintConfig } from "./eslint-config.ts";
import { isGuardedRule, isTeamRule } from "./guarded-rules.ts";
import { ConfigLoadError, loadEslint } from "./load-eslint.ts";
import { createProbeConfig, PROBE_RULE, type Visit } from "./probe.ts";
import { findTeamChecks, getTextRules, judgePlainText, type TeamCheck } from "./team-rules.ts";
import { withWorkingFolder } from "./working-folder.ts";

// Neither ESLint nor typescript-eslint gives this error a type or a code.
const FAILED_RULE = /^(?:Error while loading rule|Rule:) ['"]([^'"]+)/m;
const NEEDS_TYPES = /type information|parserServices|parserOptions\.project/;

const everyRule: (ruleId: string) => boolean = () => true;

export interface LinterOptions {
  /** The config for a project that has none. */
  getPreset: () => Promise<Linter.Config[]>;
  /** The entry that turns on a repository's team rules, whatever its config holds. */
  getTeamConfig: (root: string) => Promise<Linter.Config>;
  /** Other plugins' rules to run beside ours. */
  extraRules: readonly string[];
  /** Whether extra rules get type information. Without it, those that need it are skipped. */
  typed?: boolean;
  /** Whether to fix this rule's findings in this file. Default: none. */
  fix?: (file: string, ruleId: string) => boolean;
}

/** Rules that are on, by id, as `[severity, ...options]`. */
export type RuleSettings = Record<string, [1 | 2, ...unknown[]]>;

/** What ESLint has worked out for one file. */
export interface FileConfig {
  rules?: Partial<Record<string, [0 | 1 | 2, ...unknown[]]>>;
  /** ESLint's own rules are those of the plugin `@`. */
  plugins?: Partial<Record<string, ESLint.Plugin>>;
  processor?: Linter.Processor;
}

export interface LintedText {
  text: string;
  /** The findings of the guarded rules, and a `fatal` message for the text or each block that does not parse. */
  messages: Linter.LintMessage[];
  /** The findings that a directive hides. */
  suppressed: Linter.LintMessage[];
  directives: Directive[];
  /** What the rules ran on. On `text`, only the team's did, without ESLint. */
  parsed: "file" | "blocks" | "text" | "nothing";
  /** Why a rule could not do its job, such as a missing glossary. These are not among `messages`. */
  failures: string[];
  /** The text after fixes, where `fix` changed it. */
  output?: string;
}

/** The project's own ESLint and config, running only the guarded rules. Paths are absolute. */
export interface ProjectLinter {
  extraRules: readonly string[];
  /** `undefined` for a file that is ignored, or that no entry of the config names. */
  getConfig(file: string): Promise<FileConfig | undefined>;
  /** The guarded rules that are on for a file, but for the team's. */
  getRules(file: string): Promise<RuleSettings>;
  /** The team's rules that judge a file, whether ESLint lints it or not. */
  getTeamChecks(file: string): Promise<TeamCheck[]>;
  /**
   * Lints `text` as `file`, which need not exist, in the current lint scope. `isWanted` narrows the rules. Await one
   * call before the next.
   */
  lint(file: string, text: string, isWanted?: (ruleId: string) => boolean): Promise<LintedText>;
  /** The config files that it has loaded so far. `undefined` stands for the preset. */
  loadedConfigs: ReadonlySet<string | undefined>;
}

export function createProjectLinter(options: LinterOptions): ProjectLinter {
  const { getPreset, getTeamConfig, extraRules, fix } = options;
  const usesTypes = options.typed === true && extraRules.length > 0;
  const typedRules = new Set<string>();
  const instances = new Map<string, { levels: string; eslint: Promise<ESLint> }>();
  const loadedConfigs = new Set<string | undefined>();
  /** ESLint takes its callbacks once for all files, so they find the file under way here. */
  const current = { file: "", visits: [] as Visit[], team: [] as TeamCheck[], runsBuiltIn: everyRule };
  const findCheck = (ruleId: string | null) =>
    current.team.find(({ rule }) => getTeamRuleId(rule) === ruleId);
  const isBuiltIn = (ruleId: string) =>
    extraRules.includes(ruleId) || (isGuardedRule(ruleId, extraRules) && !isTeamRule(ruleId));
  const isGuarded = (ruleId: string) =>
    findCheck(ruleId) !== undefined || (isBuiltIn(ruleId) && current.runsBuiltIn(ruleId));

  async function createEslint({ root, folder, configFile }: Place, typed: boolean) {
    // With single-run inference, which CI=true turns on, the parser would read the disk instead of our text.
    const parserOptions = typed
      ? { disallowAutomaticSingleRunInference: true }
      : { project: false, projectService: false, programs: null };
    loadedConfigs.add(configFile);
    return loadEslint(configFile ? { folder, file: configFile } : { folder, preset: await getPreset() }, {
      fix: fix ? ({ ruleId }) => fix(current.file, ruleId ?? "") : false,
      baseConfig: getTextRules(root).length > 0 ? await getTeamConfig(root) : undefined,
      warnIgnored: false,
      ruleFilter: ({ ruleId }) =>
        ruleId === PROBE_RULE || (isGuarded(ruleId) && (typed || !typedRules.has(ruleId))),
      overrideConfig: {
        ...createProbeConfig((visit) => current.visits.push(visit)),
        languageOptions: { parserOptions },
        linterOptions: { reportUnusedDisableDirectives: "off" },
      },
    });
  }

  async function withEslint<T>(
    place: Place,
    typed: boolean,
    use: (eslint: ESLint) => Promise<T>,
  ): Promise<T> {
    const key = [typed, place.root, place.configFile].join("\0");
    // ESLint keeps the configs that it has worked out, so a new rule or level needs a new instance.
    const levels = getTextRules(place.root)
      .map(({ id, level }) => `${id} ${level}`)
      .join();
    return withWorkingFolder(place, async () => {
      let instance = instances.get(key);
      if (instance?.levels !== levels) instance = { levels, eslint: createEslint(place, typed) };
      instances.set(key, instance);
      return use(await instance.eslint);
    });
  }

  async function lint(file: string, text: string, isWanted = everyRule): Promise<LintedText> {
    const place = findPlace(file);
    const team = (await getTeamChecks(file)).filter(({ rule }) => isWanted(getTeamRuleId(rule)));
    // A config that does not take in this kind of script has no parser for it, and the preset has.
    const usesPreset = team.length > 0 && SCRIPT_FILE.test(file) && !(await getConfig(file));
    Object.assign(current, { file, team, runsBuiltIn: usesPreset ? () => false : isWanted });
    if (usesPreset) {
      const linted = await runEslint({ ...place, folder: place.root, configFile: undefined }, text, false);
      for (const message of linted.messages) message.severity = findCheck(message.ruleId)?.severity ?? 2;
      return linted;
    }

    const linted = await runEslint(place, text, usesTypes);
    const isBrokenCode =
      linted.parsed === "nothing" && linted.messages.length > 0 && mayBeLinted(file, [], "");
    if (team.length === 0 || linted.parsed === "file" || isBrokenCode) return linted;
    const { messages, failures } = judgePlainText(place.root, file, text, team);
    const rest = linted.parsed === "blocks" ? linted : { ...toUnlinted(text), parsed: "text" as const };
    return { ...rest, messages: [...rest.messages, ...messages], failures: [...rest.failures, ...failures] };
  }

  async function runEslint(place: Place, text: string, typed: boolean): Promise<LintedText> {
    const { file } = current;
    current.visits = [];
    let result: ESLint.LintResult | undefined;
    try {
      [result] = await withEslint(place, typed, (eslint) => eslint.lintText(text, { filePath: file }));
    } catch (cause) {
      const ruleId = FAILED_RULE.exec(getErrorMessage(cause))?.[1] ?? "";
      const lacksTypes = extraRules.includes(ruleId) && NEEDS_TYPES.test(getErrorMessage(cause));
      if (!lacksTypes || (!typed && typedRules.has(ruleId))) throw describeFailure(file, cause);
      typedRules.add(ruleId);
      return runEslint(place, text, false);
    }
    const linted = readResult(text, result, current.visits.splice(0), isGuarded);
    // The typed parser refuses a file that is not on disk or not in a tsconfig. Our own rules can still judge it.
    const isRefused = linted.messages.some(
      ({ fatal, line }) => fatal && (linted.parsed === "nothing" || !line),
    );
    return typed && isRefused ? runEslint(place, text, false) : linted;
  }

  async function getConfig(file: string): Promise<FileConfig | undefined> {
    try {
      const config: unknown = await withEslint(findPlace(file), usesTypes, (eslint) =>
        eslint.calculateConfigForFile(file),
      );
      return config as FileConfig | undefined;
    } catch (cause) {
      throw describeFailure(file, cause);
    }
  }

  async function getRules(file: string): Promise<RuleSettings> {
    const rules = Object.entries(getGuardedRules(await getConfig(file), extraRules));
    return Object.fromEntries(rules.filter(([ruleId]) => isBuiltIn(ruleId)));
  }

  const getTeamChecks = (file: string) => findTeamChecks(findPlace(file).root, file, getConfig);
  return { extraRules, loadedConfigs, getConfig, getRules, getTeamChecks, lint };
}

/** Whose team rules apply to a file, and where and with which config ESLint runs on it. */
interface Place {
  root: string;
  folder: string;
  configFile: string | undefined;
}

const places = createMemo<Place>();

function findPlace(file: string): Place {
  return places(getLintScope(), file, () => {
    const configFile = findEslintConfig(path.dirname(file));
    const root = findRepository(file)?.root ?? path.dirname(configFile ?? file);
    return { root, folder: configFile ? path.dirname(configFile) : root, configFile };
  });
}

export function getGuardedRules(config: FileConfig | undefined, extraRules: readonly string[]): RuleSettings {
  const rules = Object.entries(config?.rules ?? {});
  return Object.fromEntries(
    rules.filter(([ruleId, setting]) => setting?.[0] && isGuardedRule(ruleId, extraRules)),
  ) as RuleSettings;
}

function readResult(
  text: string,
  result: ESLint.LintResult | undefined,
  visits: Visit[],
  isGuarded: (ruleId: string) => boolean,
): LintedText {
  // ESLint also calls a faulty comment fatal, such as `eslint-env` in version 10, and runs the rules all the same.
  const isAboutComment = ({ message }: Linter.LintMessage) =>
    visits.some(({ source }) =>
      source.applyInlineConfig?.().problems.some((each) => each.message === message),
    );
  const isWanted = (message: Linter.LintMessage) =>
    message.fatal ? !isAboutComment(message) : isGuarded(message.ruleId ?? "");
  const isFailure = ({ messageId }: Linter.LintMessage) => messageId === "couldNotCheck";
  const messages = result?.messages.filter(isWanted) ?? [];
  const directives = visits.flatMap(({ source, isBlock }) =>
    readDirectives(source, isGuarded, isBlock ? text : undefined),
  );
  return {
    text,
    messages: messages.filter((message) => !isFailure(message)),
    failures: messages.filter(isFailure).map(({ message }) => message),
    suppressed: result?.suppressedMessages.filter(isWanted) ?? [],
    // Two blocks may hold the same comment, and each then finds both places.
    directives: [...new Map(directives.map((directive) => [JSON.stringify(directive), directive])).values()],
    parsed: visits.length === 0 ? "nothing" : visits.every(({ isBlock }) => isBlock) ? "blocks" : "file",
    output: result?.output,
  };
}

/** A text that ESLint was not given. */
export function toUnlinted(text: string, messages: Linter.LintMessage[] = []): LintedText {
  return { text, messages, suppressed: [], directives: [], parsed: "nothing", failures: [] };
}

function describeFailure(file: string, cause: unknown): GuardlintError {
  if (cause instanceof ConfigLoadError) return cause;
  const reason = getErrorMessage(cause).replace(/\nOccurred while linting[^]*/, "");
  return new GuardlintError(`Could not lint ${file}: ${reason}`, { cause });
}
