import path from "node:path";
import type { Linter } from "eslint";
import { loadEslint } from "../../lint/load-eslint.ts";
import { compareFindings } from "../../lint/new-findings.ts";
import type { CycleFile } from "./cycle-tests.ts";
import { readClasses } from "./note.ts";

const RULE = "guardlint/no-vacuous-assertion";

/** New tests that the note does not class, and those classed DELETE that are still there. */
export function findUnaudited(files: readonly CycleFile[], notePath: string, note: string): string[] {
  const getClass = readClasses(note);
  const tests = files.flatMap(
    ({ file, script }) => script?.newTitles.map((title) => ({ file, title })) ?? [],
  );
  const unclassed = tests.filter(({ title }) => getClass(title) === undefined);
  const request = `Class each of these tests in ${notePath}, on a line such as "- P0: <title>" (or P1, or DELETE):`;
  return [
    ...(unclassed.length > 0 ? [[request, ...unclassed.map(({ title }) => `    ${title}`)].join("\n")] : []),
    ...tests
      .filter(({ title }) => getClass(title) === "DELETE")
      .map(({ file, title }) => `"${title}" is classed DELETE. Remove it from ${file}.`),
  ];
}

/** New assertions that cannot fail. This is a gate, so neither the project's config nor a comment turns the rule off. */
export async function findVacuous(
  root: string,
  files: readonly CycleFile[],
  preset: Linter.Config[],
): Promise<string[]> {
  const eslint = await loadEslint(
    { folder: root, preset },
    { allowInlineConfig: false, warnIgnored: false, ruleFilter: ({ ruleId }) => ruleId === RULE },
  );
  const lint = async (file: string, text: string) => {
    const [result] = await eslint.lintText(text, { filePath: path.join(root, file) });
    return { text, messages: result?.messages.filter(({ ruleId }) => ruleId === RULE) ?? [] };
  };
  const problems: string[] = [];
  for (const { file, script } of files) {
    if (!script) continue;
    const { added } = compareFindings(await lint(file, script.before), await lint(file, script.text));
    for (const { finding } of added) problems.push(`${file}:${finding.line}: ${finding.message} (${RULE})`);
  }
  return problems;
}
