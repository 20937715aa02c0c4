import path from "node:path";
import type { Command } from "commander";
import type { Database } from "../../../src/workflow/knowledge/database.ts";
import type { Changes } from "../../../src/workflow/knowledge/edit.ts";
import type { Promotion } from "../../../src/workflow/knowledge/promote.ts";
import { ROW_TYPES, type RowType } from "../../../src/workflow/knowledge/types.ts";
import { ANTI_PATTERNS_FILE } from "../../../src/project/paths/memory.ts";
import { getErrorMessage } from "../../../src/platform/errors.ts";
import { readInput } from "../../input.ts";
import { collectList } from "../../options.ts";
import { examples, print, printError, printJson } from "../../output.ts";
import { ID_HELP, typeOption, withCurrentKnowledge } from "./support.ts";

type Options = Changes & { file?: string; json?: boolean };

const loadPromotion = () => import("../../../src/workflow/knowledge/promote.ts");
const loadEditing = () => import("../../../src/workflow/knowledge/edit.ts");

export function registerWriting(docs: Command): void {
  addContentOptions(docs.command("add"))
    .description("Add a document, with its body from a file or stdin")
    .addOption(typeOption(ROW_TYPES, "the kind of document").makeOptionMandatory())
    .addHelpText(
      "after",
      examples(
        'guardlint docs add --type dev-log --title "Token refresh loop" --ticket APP-12 --file notes.md',
      ),
    )
    .action(
      async (path: string | undefined, { file = path, json, ...changes }: Options & { type: RowType }) => {
        const markdown = await readInput(file);
        const { addDocument } = await loadEditing();
        const added = await changeRow((database) => addDocument(database, { ...changes, markdown }));
        if (json) printJson(added);
        else print(`Added ${added.id}: ${added.title}`);
      },
    );

  addContentOptions(docs.command("edit").aliases(["revise", "update"]).argument("<id>", ID_HELP))
    .description("Revise a document. With no option, the new body is read from stdin")
    .addOption(typeOption(ROW_TYPES, "the kind of document"))
    .addHelpText(
      "after",
      examples(
        "guardlint docs edit 3f9c2a --file notes.md",
        "guardlint docs edit 3f9c2a --status deprecated",
      ),
    )
    .action(async (id: string, path: string | undefined, { file = path, json, ...changes }: Options) => {
      const hasBody = file !== undefined || Object.keys(changes).length === 0;
      const markdown = hasBody ? await readInput(file) : undefined;
      const { editDocument } = await loadEditing();
      const edited = await changeRow((database) => editDocument(database, id, { ...changes, markdown }));
      if (json) printJson(edited);
      else print(`Revised ${edited.id}${hasBody ? "" : ", with its body as it was"}: ${edited.title}`);
    });

  docs
    .command("remove")
    .description("Remove a document, here and, after a sync, for the whole team")
    .argument("<id>", ID_HELP)
    .addHelpText("after", examples("guardlint docs remove 3f9c2a"))
    .action(async (id: string) => {
      const { removeDocument } = await loadEditing();
      const removed = await changeRow((database) => removeDocument(database, id));
      print(`Removed ${removed.id}: ${removed.title}`);
    });

  docs
    .command("promote")
    .description(`Copy what went wrong in a dev-log to ${ANTI_PATTERNS_FILE}`)
    .argument("<id>", ID_HELP)
    .option("--title <title>", "the entry's heading (default: the log's title)")
    .option("--trap <text>", 'what failed (default: the log\'s "Trap" section, or all of a short log)')
    .option("--instead <text>", 'what to do (default: the log\'s "Fix" section)')
    .option("--rule <file>", "also add this team rule, named after the file, with the dev-log as its source")
    .addHelpText(
      "after",
      examples("guardlint docs promote 3f9c2a", "guardlint docs promote 3f9c2a --rule /tmp/no-retry.md"),
    )
    .action(async (reference: string, options: Promotion & { rule?: string }) => {
      if (options.rule !== undefined) return promoteToRule(reference, options.rule, options);
      await promoteToAntiPattern(reference, options);
    });
}

async function promoteToAntiPattern(reference: string, options: Promotion): Promise<void> {
  const { promote } = await loadPromotion();
  const { id, isNew } = await withCurrentKnowledge((database, { root }) =>
    promote(database, root, reference, options),
  );
  print(
    isNew ? `Added ${id} to ${ANTI_PATTERNS_FILE}. Commit it.` : `${ANTI_PATTERNS_FILE} has ${id} already.`,
  );
}

async function promoteToRule(reference: string, file: string, options: Promotion): Promise<void> {
  const { findDevLog } = await loadPromotion();
  const { id } = await withCurrentKnowledge((database) => findDevLog(database, reference));
  const { addAndReport } = await import("../../team-rules.ts");
  const isAdded = await addAndReport({
    id: path.basename(file),
    text: await readInput(file),
    source: `dev-log ${id}`,
  });
  if (!isAdded) return;
  // The rule stands, also where the log has no trap to quote.
  await promoteToAntiPattern(reference, options).catch((error: unknown) => {
    printError(`${ANTI_PATTERNS_FILE} is unchanged: ${getErrorMessage(error)}`);
  });
}

/** The row's file is written in the same transaction, so that a failure changes neither. */
async function changeRow<T extends { id: string }>(change: (database: Database) => T): Promise<T> {
  const { keepInGit } = await import("../../../src/workflow/knowledge/committed/share.ts");
  return withCurrentKnowledge((database, { root }) =>
    database.write(() => {
      const changed = change(database);
      keepInGit(database, root, changed.id);
      return changed;
    }),
  );
}

function addContentOptions(command: Command): Command {
  return command
    .argument("[file]", "the same as --file")
    .option("--title <title>", "its title")
    .option("--body-file, --file <path>", "the Markdown body; - is stdin")
    .option("--tags <a,b>", "labels to filter and search by", collectList)
    .option("--ticket <ticket>", "the ticket that it belongs to (repeatable)", collectList)
    .option("--status <status>", "such as proposed or accepted")
    .option("--link <id>", "a related document (repeatable)", collectList)
    .option("--supersedes <id>", "the document that it replaces (repeatable)", collectList)
    .option("--json", "print the document's metadata as JSON");
}
