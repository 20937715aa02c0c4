import type { HistoryFinding } from "../../history/finding.ts";
import { REPAIR } from "../finding.ts";

// `drizzle-kit drop` does the same, but only at a terminal, which an agent does not have.
const TAKE_BACK = "delete this unmerged migration's SQL, restore the `meta` folder through git";
const REGENERATE = `Instead, ${TAKE_BACK}, and run \`drizzle-kit generate\` again.`;

export const MIGRATION_MESSAGES = {
  sqlEdited: `The SQL of migration \`{{name}}\` differs from the base. A database that has run it silently ignores the edit, while a fresh one runs it, so their schemas drift apart. Restore the file, and put the change in a new migration (\`drizzle-kit generate\`). ${REPAIR}`,
  sqlDeleted: `The SQL file of migration \`{{name}}\` was deleted. A fresh database can no longer be migrated to the schema that existing ones have. Restore {{file}}, and undo its effect in a new migration. ${REPAIR}`,
  sqlRenamed: `The SQL file of migration \`{{name}}\` was renamed to {{renamed}}. {{effect}} Move it back to {{file}}. ${REPAIR}`,
  sqlMissing:
    "Migration `{{name}}` has no SQL file, so every `migrate` fails before it changes the database. Add {{file}}, or take this unmerged entry back by restoring the `meta` folder through git.",
  sqlUnlisted:
    "Drizzle never runs `{{name}}`, because drizzle-kit did not list it, so no database gets this change. Change the schema and run `drizzle-kit generate`. For SQL of your own, run `drizzle-kit generate --custom --name <name>`, and write it into the file that this makes.",
  journalDeleted: `The journal {{file}} was deleted, so \`migrate\` fails and no database gets these migrations. Restore it. ${REPAIR}`,
  journalUnreadable:
    "The journal {{problem}}, so `migrate` fails and no database gets its migrations. Restore it through git, then run `drizzle-kit generate` for your own changes.",
  journalBom:
    "The journal starts with a byte order mark (BOM), on which `migrate` throws, so no database gets its migrations. Restore it through git, or save it as UTF-8 without a BOM.",
  entryRemoved: `Migration \`{{name}}\` was removed from the journal. A fresh database silently never runs it, while existing ones keep its effect. Restore the entry, and undo it in a new migration. ${REPAIR}`,
  entryChanged: `The journal entry of migration \`{{name}}\` differs from the base ({{change}}). {{effect}} Restore the entry. ${REPAIR}`,
  entryReordered: `Migration \`{{name}}\` was reordered to after \`{{other}}\`. A fresh database runs the journal from the top, so in another order than existing ones did. Restore the order. ${REPAIR}`,
  entryInserted: `Migration \`{{name}}\` stands before \`{{other}}\`, which is in the base. Existing databases run it after that one and a fresh database before it. ${REGENERATE}`,
  entryRepeated:
    "Migration `{{name}}` is in the journal twice, so a fresh database runs its SQL twice. Restore the journal through git, then run `drizzle-kit generate` for your own changes.",
  whenMissing: `Migration \`{{name}}\` has no numeric \`when\`, so every database that has been migrated before silently skips it. ${REGENERATE}`,
  whenNotIncreasing: `The \`when\` of migration \`{{name}}\` is not greater than that of \`{{other}}\` before it. A database that has run \`{{other}}\` silently skips it, while a fresh one runs both, so tests stay green. ${REGENERATE}`,
  whenBehind: `The \`when\` of migration \`{{name}}\` is not newer than that of \`{{other}}\` on {{ref}}. A database that has run \`{{other}}\` silently skips it. Rebase on {{ref}}, ${TAKE_BACK}, and run \`drizzle-kit generate\` again.`,
  whenHidden:
    "The `when` of migration `{{name}}` is not greater than that of the merged `{{other}}`, which is stamped in the future ({{date}}). A database that has run `{{other}}` silently skips it, and lowering that stamp does not heal one that has stored it. Generate it again after that time, or a person raises its `when` past that stamp and records this with `guardlint approve {{path}} --reason <why>`.",
  whenInFuture: `The \`when\` of migration \`{{name}}\` ({{date}}) {{ahead}}. A database that runs it silently skips every migration generated before that time, and lowering \`when\` afterwards does not heal it. ${REGENERATE}`,
};

export type MigrationMessageId = keyof typeof MIGRATION_MESSAGES;
export type MigrationFinding = HistoryFinding<MigrationMessageId>;

/** What a database does about a changed field of a journal entry, or a renamed file. */
export const EFFECTS = {
  whenRaised:
    "A database whose last migration is older than the new `when` runs this SQL, even if it has run it before.",
  whenLowered:
    "Lowering `when` does not heal a database that has stored the old value: it goes on skipping everything older than that.",
  tag: "Existing databases go by `when` and run nothing, while a fresh one runs the newly named file.",
  idx: "On Expo the SQL is looked up by `idx`, so a fresh database would run another migration's SQL or fail.",
  otherField: "Existing databases have run the migration as it was, while a fresh one reads it as it is now.",
  renamedInJournal:
    "Drizzle finds SQL by the journal's `tag`, so `migrate` fails unless the entry in the base changes too.",
  renamedFolder: "Databases know a migration by its folder's name, so they run it a second time.",
};
