import type { OptionTable } from "../../platform/process/parse-options.ts";
import { spellGh } from "./gh.ts";
import { spellGit } from "./git.ts";
import { spellPackageCommand } from "./package-managers.ts";
import { readWords, withoutVersion, type Spelling } from "./spelling.ts";

const BIN_RUNNER = /^(?:npx|pnpx|bunx)$/;

const OPTIONS = new Map<string, OptionTable>([
  ["rm", "r|R|recursive f|force v|verbose d|dir i"],
  ["npx", "y|yes no no-install package="],
]);

export function spell(program: string, args: string[]): Spelling {
  if (program === "git") return spellGit(args);
  if (program === "gh") return spellGh(args);
  const packageCommand = spellPackageCommand(program, args);
  if (packageCommand) return packageCommand;
  const { operands, flags } = readWords(program, args, OPTIONS.get(program));
  return { program, operands: BIN_RUNNER.test(program) ? operands.map(withoutVersion) : operands, flags };
}
