import type { Subject } from "../history/finding.ts";
import type { FileHistory } from "../history/file-history.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { detectLostInvariants, findHomes, getBaseIndex } from "./base-losses.ts";
import { hasKnownComments } from "./comments.ts";
import { toSubject } from "./describe-loss.ts";
import { findInvariants, isIntact } from "./parse.ts";

/** What has to be approved to retire a ticket's invariants in one file, before the edit or after it. */
export function findSubjectsOfTicket(
  history: FileHistory,
  text: string | undefined,
  name: string,
): Subject[] {
  const ticket = name.trim().normalize();
  const present =
    text !== undefined && hasKnownComments(history.path) ? findInvariants(text, history.path) : [];
  const allLost = detectLostInvariants(history, text);
  const lost = allLost.filter(({ subject }) => subject.ticket === ticket);

  const standing = present.filter((invariant) => invariant.ticket === ticket);
  const originals = getBaseIndex(history)
    .withTicket(ticket)
    .flatMap((holder) => holder.tally().invariants)
    .filter((original) => standing.some((invariant) => isIntact(original, invariant)));
  // After a rewording, the new words are the invariant that is to hold from now on.
  const retired = standing.filter(
    (invariant) => lost.length === 0 || originals.some((original) => isIntact(original, invariant)),
  );

  const ahead = [...originals, ...retired].flatMap((invariant) =>
    findHomes(history, invariant).map((home) => toSubject(home, invariant)),
  );
  if (lost.length + ahead.length > 0) return [...lost, ...ahead];

  const tickets = new Set([
    ...present.map((invariant) => invariant.ticket),
    ...allLost.map(({ subject }) => subject.ticket),
  ]);
  const hint = tickets.size > 0 ? ` Its tickets are ${[...tickets].join(", ")}.` : "";
  throw new GuardlintError(`${history.path} has no invariant with the ticket "${ticket}".${hint}`);
}
