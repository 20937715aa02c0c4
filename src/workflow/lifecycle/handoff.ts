import type { Repository } from "../../platform/git/repository.ts";
import { describeMaintenance, listMaintenance } from "../tdd/state.ts";
import { createAlwaysPassesTest } from "../ledger/always-passes.ts";
import { listChanges, readCommitContent } from "../ledger/content.ts";
import type { Ledger } from "../ledger/format.ts";
import { isLedgerFile } from "../../project/paths/ledger.ts";
import { findBranchBase } from "../ledger/checkpoint.ts";
import { formatDuration } from "../ledger/time.ts";
import { sum } from "../../platform/lists.ts";

/** The facts of a finished ticket, with headings for what only its author knows. */
export function draftHandoff(repository: Repository, ledger: Ledger): string {
  const { root } = repository;
  const { ticket, tasks } = ledger;
  const base = readCommitContent(root, findBranchBase(repository).commit);
  const files = listChanges(base, readCommitContent(root, "HEAD")).filter((file) => !isLedgerFile(file));
  const rows = [
    ["Task", "Title", "Risk", "Retries", "Time"],
    ["---", "---", "---", "---", "---"],
    ...tasks.map(({ id, title, risk, retries, irregular, elapsed_ms }) => [
      toText(id),
      toText(title),
      risk,
      retries,
      irregular && elapsed_ms === null ? "not picked up" : formatDuration(elapsed_ms),
    ]),
  ];
  const verification = sum(tasks.map((task) => task.verification_ms));
  const alwaysPasses = createAlwaysPassesTest(root);
  const blocks = [
    `# Handoff: ${ticket}`,
    `Lead time ${formatDuration(ledger.lead_time_ms)}, verification ${formatDuration(verification)}.`,
    rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n"),
    ...toSection(
      "Verified with",
      [...new Set(tasks.flatMap((task) => task.verification_actions))].map(
        (action) => toCode(action) + (alwaysPasses(action) ? " (cannot fail)" : ""),
      ),
    ),
    ...toSection("Changed files", files.map(toCode)),
    ...toSection("TDD maintenance", listMaintenance(repository, ticket).map(describeMaintenance).map(toText)),
    "## Decisions",
    "<!-- What was chosen, and what was tried and dropped. -->",
    "## For the reviewer",
    "<!-- Where to look first, what was not tested, and what is left to do. -->",
  ];
  return `${blocks.join("\n\n")}\n`;
}

function toSection(heading: string, items: readonly string[]): string[] {
  return items.length === 0 ? [] : [`## ${heading}`, items.map((item) => `- ${item}`).join("\n")];
}

function toText(text: string): string {
  return text.replace(/[\\`*_[\]<|]/g, "\\$&").replace(/\s+/g, " ");
}

function toCode(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const [fence, gap] = ["`".repeat(longestRun + 1), longestRun > 0 ? " " : ""];
  return fence + gap + text + gap + fence;
}
