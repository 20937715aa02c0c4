import type { Command } from "commander";
import { approve } from "../../src/analysis/approve.ts";
import { APPROVALS_FOLDER } from "../../src/analysis/history/approvals.ts";
import { requireRepository } from "../../src/platform/git/repository.ts";
import { describeSubject } from "../../src/analysis/history-checks.ts";
import { WAIVER } from "../../src/analysis/team-rules/change.ts";
import { listSome } from "../../src/platform/lists.ts";
import { getLintScope } from "../../src/project/scope.ts";
import { examples, print, printError, printJson } from "../output.ts";

interface Options {
  reason: string;
  invariant?: string;
  base?: string;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command("approve")
    .description(
      "Record that you accept removing an invariant comment, changing a shipped migration, or what a team rule stops",
    )
    .argument("<paths...>", "files or folders, which may be deleted")
    .requiredOption("--reason <why>", "why the change is right")
    .option("--invariant <ticket>", "only the invariant comment of this ticket; works before the edit too")
    .option("--base <ref>", "compare with this commit")
    .option("--json", "print the new approvals as JSON")
    .addHelpText(
      "after",
      examples(
        'guardlint approve src/billing.ts --invariant PAY-12 --reason "The provider now holds the charge"',
        'guardlint approve drizzle/meta/_journal.json --reason "0016 was skipped in production"',
        'guardlint approve .guardlint/rules/changeset.md --reason "Only comments changed"',
      ),
    )
    .action((paths: string[], { reason, invariant, base = getLintScope().base, json }: Options) => {
      const { written, existing, isIgnored } = approve(requireRepository(), {
        paths,
        reason,
        invariant,
        base,
      });
      if (isIgnored)
        printError(
          `Git ignores ${APPROVALS_FOLDER}, so no other checkout will see these approvals. Correct .gitignore.`,
        );
      if (json) {
        printJson(written);
        return;
      }
      for (const approval of written)
        print(
          `Approved ${approval.path}: ${approval.rule === WAIVER ? `waived for the change to ${listSome(Object.keys(approval.subject))}` : describeSubject(approval)}\n  ${approval.file}`,
        );
      if (existing > 0) print(`Already approved: ${existing}.`);
      if (written.length > 0) print(`Commit ${APPROVALS_FOLDER} with the change.`);
    });
}
