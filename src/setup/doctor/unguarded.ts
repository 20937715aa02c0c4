import type { Client } from "../../agents/client.ts";
import { CLIENTS } from "../../agents/clients/index.ts";
import { listSigns } from "../../workflow/memory/clients.ts";
import type { Survey } from "../survey.ts";
import { needsUserHook } from "../user-hook.ts";
import { warned, type Outcome } from "./result.ts";

/** Clients that guardlint has no hook for, and the files that show that a project uses them. */
const UNSUPPORTED: Record<string, string[]> = {
  Aider: [".aider.conf.yml"],
  Cline: [".clinerules"],
  Junie: [".junie"],
  Kiro: [".kiro"],
  "Qwen Code": [".qwen", "QWEN.md"],
  "Roo Code": [".roo", ".roorules"],
  Windsurf: [".windsurf", ".windsurfrules"],
};

/** One warning for each client that the repository shows signs of, and that is not among the `guarded`. */
export function checkUnguarded({ repository: { root } }: Survey, guarded: Client[]): Outcome[] {
  // AGENTS.md says nothing of Codex where a guarded client reads it.
  const shared = guarded.flatMap(({ instructions }) => instructions.files);
  const check = (title: string, signs: string[], remedy: string) => {
    const [sign] = listSigns(root, signs).filter((each) => !shared.includes(each));
    return sign === undefined
      ? []
      : warned(`${sign} points to ${title}, which is not set up with guardlint.`, remedy);
  };
  return [
    ...CLIENTS.filter((client) => !guarded.includes(client)).flatMap(({ id, title, signs }) =>
      check(title, signs, `If anyone uses it here, run \`guardlint init --agent ${id}\`.`),
    ),
    ...Object.entries(UNSUPPORTED).flatMap(([title, signs]) =>
      check(title, signs, "guardlint has no hook for it. Its work is checked only before a push."),
    ),
  ];
}

export function checkSubFolders(client: Client): Outcome | undefined {
  return needsUserHook(client)
    ? warned(
        `${client.title} is unguarded when it is started in a sub-folder such as src/.`,
        "Run `guardlint init --user`, once on this machine.",
      )
    : undefined;
}
