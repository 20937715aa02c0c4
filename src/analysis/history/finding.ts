import { createHash } from "node:crypto";

/** What an approval covers: a rule, the path that held the protected thing, and exactly what happened to it. */
export interface Subject {
  rule: string;
  path: string;
  subject: Record<string, string | null>;
}

export interface HistoryFinding<MessageId extends string = string> extends Subject {
  messageId: MessageId;
  data: Record<string, string>;
  /** Offsets in the text that was judged. */
  range: [start: number, end: number];
  /** It only warns, in the hook and in `check`. An ESLint rule has one severity, so there it is left out. */
  isAdvice?: boolean;
  /** The rest of the same act, which another path reports and an approval of this one covers. */
  entails?: Subject[];
}

/** The same for the same subject, however its text is wrapped. */
export function getSubjectKey({ rule, path, subject }: Subject): string {
  const fields = Object.entries(subject).map(([name, value]) => `${name}=${value ?? ""}`.replace(/\s+/g, ""));
  const key = JSON.stringify([rule, path, fields.sort()]).normalize();
  return createHash("sha256").update(key).digest("hex");
}
