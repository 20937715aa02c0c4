import { describeFault, judgesText } from "../src/analysis/team-rules/rule.ts";
import { listIgnored } from "../src/platform/git/ignored.ts";
import { requireRepository } from "../src/platform/git/repository.ts";
import { findBreaches } from "../src/setup/team-rules/breaches.ts";
import { suppressOldFindings } from "../src/setup/team-rules/suppress.ts";
import { saveRule, type Draft } from "../src/workflow/team-rules/files.ts";
import { EXIT, print, printError } from "./output.ts";

/** For `rule add` and `docs promote --rule`. Returns whether the rule was saved. */
export async function addAndReport(draft: Draft): Promise<boolean> {
  const repository = requireRepository();
  const rule = saveRule(repository.root, draft);
  if (Array.isArray(rule)) {
    printError([...rule.map(describeFault), "The rule was not saved."].join("\n"));
    process.exitCode = EXIT.failed;
    return false;
  }
  print(`Saved ${rule.file}. Its examples pass.`);
  const { summary, suspects } = findBreaches(repository, rule);
  print(summary);
  if (draft.replace || (judgesText(rule) && suspects.length > 0))
    for (const line of await suppressOldFindings(repository, rule, suspects)) print(line);
  if (listIgnored(repository.root, [rule.file]).length > 0)
    printError(`Git ignores ${rule.file}, so no other checkout will have this rule. Correct .gitignore.`);
  return true;
}
