import { UNKNOWN } from "../actions.ts";

/** What a program reads or prints. It is worked out on demand, since most output goes nowhere that matters. */
export type Stream = () => string;

export const UNKNOWN_STREAM: Stream = () => UNKNOWN;
export const EMPTY_STREAM: Stream = () => "";

/** Past this, text is not followed. It keeps a command that doubles its output from filling the memory. */
const MAX_LENGTH = 8_000_000;

export function concatenate(streams: readonly Stream[]): Stream {
  return () => {
    let text = "";
    for (const stream of streams) {
      text += stream();
      if (text.length > MAX_LENGTH) return UNKNOWN;
    }
    return text;
  };
}
