import { gitProgram, gitWrapper } from "../programs/git.ts";
import { byName, type Program, type Wrapper } from "../invocation.ts";
import { POWERSHELL_WRAPPERS } from "../programs/powershell.ts";
import { BUILTINS } from "../programs/builtins.ts";
import { FILE_PROGRAMS } from "../programs/files.ts";
import { find } from "../programs/find.ts";
import { INLINE_SCRIPT_PROGRAMS } from "../programs/inline-scripts.ts";
import { NODE_WRAPPERS } from "../programs/node.ts";
import { SCRIPT_RUNNERS } from "../programs/package-scripts.ts";
import { PATCH_PROGRAMS } from "../programs/patches.ts";
import { READERS } from "../programs/readers.ts";
import { TEXT_PROGRAMS } from "../programs/text.ts";
import { SYSTEM_WRAPPERS } from "../programs/wrappers.ts";
import { WRITERS } from "../programs/writers.ts";

/** Every program whose effect on files is known. Any other is searched for a command that it wraps. */
export const PROGRAMS = byName<Program>(
  BUILTINS,
  TEXT_PROGRAMS,
  READERS,
  FILE_PROGRAMS,
  WRITERS,
  PATCH_PROGRAMS,
  INLINE_SCRIPT_PROGRAMS,
  SCRIPT_RUNNERS,
  {
    find,
    git: gitProgram,
  },
);

/** These say for themselves which of their reads they print. */
export const INTERPRETERS = byName(INLINE_SCRIPT_PROGRAMS);

export const WRAPPERS = byName<Wrapper>(SYSTEM_WRAPPERS, NODE_WRAPPERS, POWERSHELL_WRAPPERS, {
  git: gitWrapper,
});

/** `git` for `/usr/bin/git` and `git.exe`, and `guardlint` for `dist/cli/guardlint.cjs`. */
export function getProgramName(file: string): string {
  const name = file.slice(Math.max(file.lastIndexOf("/"), file.lastIndexOf("\\")) + 1);
  return name.replace(/\.(?:exe|cmd)$/i, "").replace(/^guardlint\.cjs$/, "guardlint");
}
