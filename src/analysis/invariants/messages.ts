const WAY_FORWARD =
  "If it no longer holds, a person retires it with `guardlint approve {{path}} --invariant {{ticket}} --reason <why>`.";

export const INVARIANT_MESSAGES = {
  removed: `This invariant was removed: "{{lost}}". Put the comment back and keep the code true to it. To move it, write it word for word in its new place first. ${WAY_FORWARD}`,
  reworded: `This invariant was reworded. It must read: "{{lost}}". Restore those words, and leave an empty line before any other remark. ${WAY_FORWARD}`,
  reticketed: `This invariant's ticket was changed. It must read: "{{lost}}". Restore the ticket. ${WAY_FORWARD}`,
};

export type InvariantMessageId = keyof typeof INVARIANT_MESSAGES;
