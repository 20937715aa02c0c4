import type { Command } from "commander";
import { toRelative } from "../../src/platform/files/paths.ts";
import { addTerm } from "../../src/analysis/glossary/add.ts";
import { findGlossaryFile } from "../../src/lint/find-glossary.ts";
import { findRepository } from "../../src/platform/git/repository.ts";
import { findIgnoredGlossary } from "../../src/setup/ignored-glossary.ts";
import { createLinter } from "../linter.ts";
import { examples, print, printError } from "../output.ts";

const EXAMPLES = examples(
  'guardlint glossary add waitlist --use "early access" --reason "Nobody likes to wait"',
  'guardlint glossary add 대기열 --use "얼리 액세스"',
);

export function register(program: Command): void {
  program
    .command("glossary")
    .description("Keep the glossary of banned terms")
    .addHelpText("after", EXAMPLES)
    .command("add")
    .description("Ban a word or phrase in text that users see")
    .argument("<term>", "the word or phrase, in quotes if it has spaces")
    .option("--use <preferred>", "what to write instead")
    .option("--reason <why>", "why it is banned")
    .addHelpText("after", EXAMPLES)
    .action(async (term: string, options: { use?: string; reason?: string }) => {
      const file = await findGlossaryFile(process.cwd(), createLinter({ extraRules: [] }));
      const name = toRelative(process.cwd(), file);
      const existing = await addTerm(file, name, { term, ...options });
      if (!existing) print(`Banned "${term}" in ${name}.`);
      else
        print(
          `"${existing.term}" is already banned in ${name}, which is unchanged. A person can edit its row there.`,
        );
      const root = findRepository(file)?.root;
      const fault = root === undefined ? undefined : findIgnoredGlossary(root, file);
      if (fault) printError(`guardlint: ${fault.problem} ${fault.remedy}`);
    });
}
