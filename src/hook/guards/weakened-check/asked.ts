// What the person was asked during a turn. The hook never hears the answer: a write that lands was allowed.
import { PROBE_SESSION_ID } from "../../../agents/probe.ts";
import { getSessionRecords, readRecord, removeRecord, writeRecord } from "../../../lint/session/state.ts";
import { getStamp } from "../../../platform/files/read.ts";
import type { CallContext } from "../../guard.ts";
import type { Target } from "../../targets.ts";

const RECORD = "asked-weakenings.json";

export interface Question {
  /** Absolute. */
  file: string;
  kind: string;
  subject: string;
  /** The file's stamp when it was asked. */
  stamp?: string;
}

function getSession({ repository, call }: CallContext) {
  return repository && call.sessionId !== PROBE_SESSION_ID
    ? getSessionRecords(repository, call.sessionId)
    : undefined;
}

function list(context: CallContext): Question[] {
  const session = getSession(context);
  return ((session && readRecord(session, RECORD)) as Question[] | undefined) ?? [];
}

function save(context: CallContext, questions: Question[]): void {
  const session = getSession(context);
  if (session && questions.length > 0) writeRecord(session, RECORD, questions);
  else if (session) removeRecord(session, RECORD);
}

export function noteAsked(context: CallContext, questions: Question[]): void {
  save(context, [...list(context), ...questions.map((each) => ({ ...each, stamp: getStamp(each.file) }))]);
}

/** A file that is still as it was when the agent comes to it again was refused its write. */
export function forgetRefused(context: CallContext, targets: readonly Target[]): void {
  const questions = list(context);
  const kept = questions.filter(
    ({ file, stamp }) => !targets.some(({ absolute }) => absolute === file) || getStamp(file) !== stamp,
  );
  if (kept.length < questions.length) save(context, kept);
}

export function takeAsked(context: CallContext): Question[] {
  const questions = list(context);
  if (questions.length > 0) save(context, []);
  return questions;
}
