import { groupBy } from "../../../platform/group-by.ts";
import type { JournalEntry } from "./journal.ts";
import { EFFECTS, type MigrationMessageId } from "./messages.ts";

/** Something wrong with one entry. `before` is the entry in the base, and `after` as it is now. */
export interface EntryProblem {
  messageId: MigrationMessageId;
  before?: JournalEntry;
  after?: JournalEntry;
  /** The field to underline. */
  field?: string;
  data?: Record<string, string>;
}

/** Each current entry that continues one of the base: by its tag, or by its `when` where the tag was changed. */
export function pairEntries(base: JournalEntry[], current: JournalEntry[]): Map<JournalEntry, JournalEntry> {
  const pairs = new Map<JournalEntry, JournalEntry>();
  for (const field of ["tag", "when"] as const) {
    const paired = new Set(pairs.values());
    const waiting = groupBy(
      base.filter((entry) => !paired.has(entry)),
      (entry) => entry[field],
    );
    for (const entry of current) {
      const original =
        pairs.has(entry) || entry[field] === undefined ? undefined : waiting.get(entry[field])?.shift();
      if (original) pairs.set(entry, original);
    }
  }
  return pairs;
}

/** The base's entries that were removed, changed or reordered. */
export function findEntryEdits(
  base: JournalEntry[],
  current: JournalEntry[],
  pairs: Map<JournalEntry, JournalEntry>,
): EntryProblem[] {
  const kept = new Set(pairs.values());
  const problems = base
    .filter((before) => !kept.has(before))
    .map((before): EntryProblem => ({ messageId: "entryRemoved", before }));
  let previous: JournalEntry | undefined;
  for (const after of current) {
    const before = pairs.get(after);
    if (!before) continue;
    problems.push(...findChange(before, after));
    if (previous && previous.position > before.position) {
      problems.push({
        messageId: "entryReordered",
        before,
        after,
        field: "tag",
        data: { other: previous.tag },
      });
    }
    previous = before;
  }
  return problems;
}

function findChange(before: JournalEntry, after: JournalEntry): EntryProblem[] {
  const show = ({ fields }: JournalEntry, name: string) =>
    name in fields ? JSON.stringify(fields[name]) : "nothing";
  const names = new Set(["when", "tag", "idx", ...Object.keys(before.fields), ...Object.keys(after.fields)]);
  const changed = [...names].filter((name) => show(before, name) !== show(after, name));
  const [field] = changed;
  if (field === undefined) return [];
  const change = changed
    .map((name) => `\`${name}\` from ${show(before, name)} to ${show(after, name)}`)
    .join(", ");
  return [
    {
      messageId: "entryChanged",
      before,
      after,
      field,
      data: { change, effect: getEffect(field, before, after) },
    },
  ];
}

function getEffect(field: string, before: JournalEntry, after: JournalEntry): string {
  if (field === "when")
    return (after.when ?? 0) > (before.when ?? 0) ? EFFECTS.whenRaised : EFFECTS.whenLowered;
  return field === "tag" || field === "idx" ? EFFECTS[field] : EFFECTS.otherField;
}
