const MEGABYTE = 1024 * 1024;

/** The largest file whose text the hook works out and lints. Past it, only its path is judged. */
export const MAX_TEXT_BYTES = 4 * MEGABYTE;

/** The largest payload that the hook reads. */
export const MAX_PAYLOAD_BYTES = 256 * MEGABYTE;

export function describeSize(bytes: number): string {
  return `${bytes / MEGABYTE} MB`;
}
