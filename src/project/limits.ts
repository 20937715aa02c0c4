const KIB = 1024;

/** Past this size a file is generated. It is not linted, and the hook does not read it. */
export const MAX_LINTED_BYTES = 2 * KIB * KIB;

/** A script's syntax tree takes some 500 times its size, and the hook must build two within the client's time-out. */
const MAX_HOOK_SCRIPT_BYTES = 512 * KIB;

const DATA_FILE = /\.(?:json[5c]?|sql|css|scss|less)$/i;

export function isTooLargeToLint(text: string): boolean {
  return Buffer.byteLength(text) > MAX_LINTED_BYTES;
}

/** The most bytes of this file that are linted. */
export function getSizeLimit(file: string, isInHook: boolean): number {
  return isInHook && !DATA_FILE.test(file) ? MAX_HOOK_SCRIPT_BYTES : MAX_LINTED_BYTES;
}

export function describeTooLarge(name: string, isInHook = false): string {
  const limit =
    getSizeLimit(name, isInHook) === MAX_LINTED_BYTES
      ? "it is larger than 2 MiB"
      : "the hook lints no script larger than 512 KiB, and `guardlint check` none larger than 2 MiB";
  return `${name} was not checked: ${limit}. If it is generated, ignore it in the ESLint config.`;
}
