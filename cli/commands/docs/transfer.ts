import type { Command } from "commander";
import { ROW_TYPES, type RowType } from "../../../src/workflow/knowledge/types.ts";
import { DOCS_FOLDER } from "../../../src/project/paths/memory.ts";
import { examples, EXIT, print, printError, printJson } from "../../output.ts";
import { typeOption, withCurrentKnowledge, withKnowledge } from "./support.ts";

export function registerTransfer(docs: Command): void {
  docs
    .command("import")
    .description("Add each Markdown file in a folder. The files stay, and later edits to them are picked up")
    .argument("<dir>", "a folder, or one file")
    .addOption(typeOption(ROW_TYPES, "the kind of all of them (default: guessed for each file)"))
    .option("--json", "print the report as JSON")
    .addHelpText("after", examples("guardlint docs import docs/adr --type adr"))
    .action(async (folder: string, { type, json }: { type?: RowType; json?: boolean }) => {
      const { importFolder } = await import("../../../src/workflow/knowledge/import.ts");
      const onProgress = (done: number, total: number) => {
        printError(`${done}/${total} files`);
      };
      const report = await withKnowledge((database, { root }) =>
        importFolder(database, root, folder, { type, onProgress }),
      );
      const { added, updated, unchanged, skipped, warnings } = report;
      for (const warning of warnings) printError(`warning: ${warning}`);
      for (const reason of skipped) printError(`skipped: ${reason}`);
      if (json) printJson(report);
      else print(`${added} added, ${updated} updated, ${unchanged} unchanged, ${skipped.length} skipped.`);
      if (skipped.length > 0) process.exitCode = EXIT.failed;
    });

  docs
    .command("export")
    .description("Write every document as a Markdown file, which `docs import` reads back")
    .argument("<dir>", "the folder to write into")
    .option("--json", "print the report as JSON")
    .addHelpText("after", examples("guardlint docs export ../docs-backup"))
    .action(async (folder: string, { json }: { json?: boolean }) => {
      const { exportRows } = await import("../../../src/workflow/knowledge/export.ts");
      const report = await withCurrentKnowledge((database) => exportRows(database, folder));
      for (const file of report.skipped)
        printError(`skipped: ${file} has edits that its row lacks. Import it first, or delete it.`);
      if (json) printJson(report);
      else print(`${report.exported} exported to ${folder}.`);
      if (report.skipped.length > 0) process.exitCode = EXIT.failed;
    });

  docs
    .command("sync")
    .description("Share the documents through the S3 bucket in `docs.remote`, or else through git")
    .option("--pull", "take others' documents, and send none")
    .option("--json", "print the report as JSON")
    .addHelpText("after", examples("guardlint docs sync"))
    .action(async ({ pull, json }: { pull?: boolean; json?: boolean }) => {
      const { syncWithRemote } = await import("../../../src/workflow/knowledge/sync/sync.ts");
      const report = await withCurrentKnowledge((database, { root }) =>
        syncWithRemote(database, root, { pullOnly: pull }),
      );
      if (json) printJson(report);
      else if (report.remote === null)
        print(
          `No remote is set (\`docs.remote\` in guardlint.config.json), so git shares the rows. New files in ${DOCS_FOLDER}: ${report.written ?? 0}.${report.written ? " Commit them." : ""}`,
        );
      else print(`${report.pulled} pulled, ${report.pushed} pushed.`);
      for (const { id, copy } of report.conflicts) {
        printError(
          `conflict: ${id} was also edited elsewhere. This machine's text is kept as ${copy}: merge the two, then remove that.`,
        );
      }
    });
}
