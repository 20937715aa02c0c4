import type { Plan } from "./plan.ts";
import { addOnce, hashText, without, type InstallRecord } from "./record.ts";
import type { Survey } from "./survey.ts";

/** What each part of `init` works with. It changes `plan` and `record`. */
export interface Installation {
  survey: Survey;
  plan: Plan;
  record: InstallRecord;
}

/** Adds our entries to a file that the project shares with us. An absent or blank file starts as `empty`. */
export function extendFile(
  { plan, record }: Installation,
  file: string,
  purpose: string,
  empty: string,
  extend: (text: string) => string,
): boolean {
  return plan.edit(file, purpose, (text) => {
    const extended = extend(text?.trim() ? text : empty);
    if (text === undefined) addOnce(record.created, file);
    return extended;
  });
}

/** Takes our entries out again. A file that `init` created goes when it is back to `empty`. */
export function restoreFile(
  { plan, record }: Installation,
  file: string,
  purpose: string,
  empty: string,
  restore: (text: string) => string,
): void {
  plan.edit(file, purpose, (text) => {
    const restored = text?.trim() ? restore(text) : text;
    const isOurs = record.created.includes(file);
    record.created = record.created.filter((other) => other !== file);
    return isOurs && restored?.trim() === empty.trim() ? undefined : restored;
  });
}

/** Writes a whole file, unless one is there that `init` did not write or that someone has changed since. */
export function copyFile(
  { plan, record }: Installation,
  file: string,
  purpose: string,
  content: string,
): void {
  plan.edit(file, purpose, (text) => {
    if (text !== undefined && hashText(text) !== record.copies[file]) return text;
    record.copies[file] = hashText(content);
    return content;
  });
}

/** Removes a file that `copyFile` wrote, unless someone has changed it. Returns whether it is gone. */
export function removeCopy({ plan, record }: Installation, file: string, purpose: string): boolean {
  const hash = record.copies[file];
  record.copies = without(record.copies, file);
  plan.edit(file, purpose, (text) => (text !== undefined && hashText(text) === hash ? undefined : text));
  return plan.read(file) === undefined;
}
