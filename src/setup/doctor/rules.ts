import path from "node:path";
import { isInside } from "../../platform/files/paths.ts";
import { getStats, readSource } from "../../platform/files/read.ts";
import { loadGlossary } from "../../analysis/glossary/load.ts";
import type { ProjectLinter, RuleSettings } from "../../lint/project-linter.ts";
import { getErrorMessage } from "../../platform/errors.ts";
import { createGlobMatcher } from "../../platform/globs.ts";
import { isTestFile } from "../../platform/test-files.ts";
import { listSome } from "../../platform/lists.ts";
import { listEslintConfigs, listOtherEslintConfigs } from "../eslint/configs.ts";
import { importsGuardlint } from "../eslint/edit-config.ts";
import { getItems, getKey, getProperty, getString, parseConfig } from "../eslint/syntax.ts";
import { findIgnoredGlossary, findIgnoredStarter } from "../ignored-glossary.ts";
import { loadRecord } from "../record.ts";
import type { Survey } from "../survey.ts";
import { failed, fromFault, passed, RUN_INIT, warned, type CheckResult, type Outcome } from "./result.ts";

const LINTABLE = /\.(?:[cm]?[jt]sx?|json|sql|s?css|less)$/;
const CODE = /\.[cm]?[jt]sx?$/;
const TOOL_CONFIG = /\.config\.\w+$/;
const PROBE_NAME = "guardlint-doctor";

/** A file that the project's rules must refuse, and its clean twin. Neither is ever written. */
export interface LintProbe {
  /** From the repository's root. */
  file: string;
  rule: string;
  bad: string;
  good: string;
}

/** One finding each for the rules that need no setting, since a project may have turned any of them off. */
const VIOLATIONS = [
  // eslint-disable-next-line guardlint/no-hex-color -- the sample that the rule must find
  'export const style = { color: "#12ab34" };\n',
  'import { Linking } from "react-native";\nLinking.openURL("guardlint-doctor://probe");\n',
  'test("probe", () => {\n  expect(true).toBe(true);\n});\n',
];

async function findProbe(
  root: string,
  linter: ProjectLinter,
  rulesByFile: Map<string, RuleSettings>,
): Promise<LintProbe | undefined> {
  const sources = [...rulesByFile.keys()].filter((file) => CODE.test(file) && !isTestFile(file));
  const beside = sources.map((file) =>
    path.posix.join(path.posix.dirname(file), PROBE_NAME + path.extname(file)),
  );
  // In a project with no source file yet, any place will do.
  const places = [...new Set([...beside, `src/${PROBE_NAME}.ts`])].sort(
    (a, b) => Number(b.includes("/")) - Number(a.includes("/")),
  );
  for (const bad of VIOLATIONS) {
    for (const file of places.slice(0, 10)) {
      const { messages } = await linter.lint(path.join(root, file), bad);
      const rule = messages.find(
        ({ severity, ruleId }) => severity === 2 && ruleId?.startsWith("guardlint/"),
      )?.ruleId;
      if (rule) return { file, rule, bad, good: "void 0;\n" };
    }
  }
  return undefined;
}

/** The rules that a config turns on by name, each with its block's `files` where the text shows them. */
function listNamedRules(root: string, config: string): { rule: string; globs: string[] | undefined }[] {
  const { nodes } = parseConfig(config, readSource(path.join(root, config)) ?? "");
  return nodes.flatMap((block) => {
    const [rules, files] = [getProperty(block, "rules"), getProperty(block, "files")];
    if (rules?.type !== "ObjectExpression") return [];
    const items =
      files?.type === "ArrayExpression" && !getProperty(block, "basePath")
        ? getItems(files).map(getString)
        : [undefined];
    const globs = items.every((glob) => glob !== undefined) ? items : undefined;
    return rules.properties.flatMap((property) => {
      const rule = getKey(property);
      const value = rule === undefined ? undefined : getProperty(rules, rule);
      const severity = value?.type === "ArrayExpression" ? value.elements[0] : value;
      const isOff = severity?.type === "Literal" && (severity.value === "off" || severity.value === 0);
      return rule?.startsWith("guardlint/") && !isOff ? { rule, globs } : [];
    });
  });
}

function checkConfig(
  { repository, files }: Survey,
  config: string,
  rulesByFile: Map<string, RuleSettings>,
): Outcome {
  const { root } = repository;
  const folder = path.posix.dirname(config);
  const below = files
    .map((file) => path.posix.relative(folder, file))
    .filter((file) => !file.startsWith("../"));
  const covered = below
    .map((file) => rulesByFile.get(path.posix.join(folder, file)))
    .filter((rules) => rules !== undefined);
  const sources = below.filter((file) => CODE.test(file) && !TOOL_CONFIG.test(file));
  const coversNoSource =
    sources.length > 0 && !sources.some((file) => rulesByFile.has(path.posix.join(folder, file)));
  if (covered.length === 0 || coversNoSource) {
    if (!importsGuardlint(parseConfig(config, readSource(path.join(root, config)) ?? ""))) {
      return failed("It has no guardlint rule.", `${RUN_INIT} If it prints lines to add, add them.`);
    }
    return failed(
      "Its guardlint rules match no file of source code.",
      `Correct \`files\` and \`ignores\` in ${config}.`,
    );
  }
  const unmatched = listNamedRules(root, config).filter(
    ({ rule, globs }) =>
      !covered.some((rules) => rule in rules) ||
      (globs && !below.some(createGlobMatcher(globs.map((glob) => glob.replace(/^\.\//, ""))))),
  );
  if (unmatched.length > 0) {
    const names = unmatched.map(({ rule, globs }) => (globs ? `${rule} (${globs.join(", ")})` : rule));
    return failed(
      `${listSome(names)} matches no file.`,
      `Correct that block's \`files\` in ${config}, or remove the rule.`,
    );
  }
  const count = new Set(covered.flatMap((rules) => Object.keys(rules))).size;
  return passed(`${count} rules on ${covered.length} ${covered.length === 1 ? "file" : "files"}`);
}

function checkGlossaries(root: string, rulesByFile: Map<string, RuleSettings>): Outcome[] {
  const glossaries = new Set(
    [...rulesByFile].flatMap(([file, rules]) => {
      const setting = rules["guardlint/no-banned-terms"];
      return setting ? loadGlossary(path.join(root, file), setting[1] ?? {}) : [];
    }),
  );
  const faults = [...glossaries].flatMap(({ file, problem }) => [
    problem === undefined
      ? undefined
      : { problem, remedy: "Until it is repaired, those terms are not checked." },
    file === undefined ? findIgnoredStarter(root, loadRecord(root)) : findIgnoredGlossary(root, file),
  ]);
  const distinct = new Map(
    faults.filter((fault) => fault !== undefined).map((fault) => [fault.problem, fault]),
  );
  return [...distinct.values()].map(fromFault);
}

/** Holds the ESLint configs against the repository's files, and finds a violation for the other layers to refuse. */
export async function checkRules(
  survey: Survey,
  linter: ProjectLinter,
): Promise<{ results: CheckResult[]; probe?: LintProbe }> {
  const { root } = survey.repository;
  const row = (check: string, outcome: Outcome): CheckResult => ({ layer: "lint", check, ...outcome });
  try {
    const rulesByFile = new Map<string, RuleSettings>();
    for (const file of survey.files.filter(
      (each) => LINTABLE.test(each) && getStats(path.join(root, each)),
    )) {
      const rules = await linter.getRules(path.join(root, file));
      if (Object.keys(rules).length > 0) rulesByFile.set(file, rules);
    }
    const configs = listEslintConfigs(survey);
    const results = configs.map((config) => row(config, checkConfig(survey, config, rulesByFile)));
    for (const config of listOtherEslintConfigs(survey)) {
      const isCovered = [...rulesByFile.keys()].some((file) => isInside(path.posix.dirname(config), file));
      if (!isCovered)
        results.push(row(config, warned("No guardlint rule runs below it.", "Add the preset to it.")));
    }
    if (configs.length === 0) {
      results.push(
        row(
          "ESLint config",
          warned("There is none: hooks use `recommended`, and editors show nothing.", RUN_INIT),
        ),
      );
    }
    results.push(...checkGlossaries(root, rulesByFile).map((outcome) => row("glossary", outcome)));
    const probe = await findProbe(root, linter, rulesByFile);
    if (!probe) {
      const remedy =
        'Set guardlint/no-hex-color to "error" for the source files, if edits are meant to be refused.';
      results.push(
        row(
          "lint probe",
          warned("No rule refuses the sample violations, so linting was not probed.", remedy),
        ),
      );
    }
    return { results, probe };
  } catch (error) {
    const remedy = "Repair the ESLint config, or install what it imports. Until then no edit is linted.";
    return {
      results: [row("ESLint config", failed(getErrorMessage(error).split("\n", 1).join(""), remedy))],
    };
  }
}
