import { readGitAction } from "../../agents/shell/git/command.ts";
import { mayBeSecret } from "../../analysis/secret-files.ts";
import { resolveLinks } from "../../platform/files/paths.ts";
import type { Guard } from "../guard.ts";
import { findOrigin } from "./secret-file/origin.ts";
import { listSearchedSecrets } from "./secret-file/search.ts";

const load = () => import("./secret-file/judge.ts");

/** Keeps secrets out of the conversation and out of commits. A program may still load them for itself. */
export const secretFileGuard: Guard = {
  id: "secret-file",
  async judge(action, { call: { actions, cwd } }) {
    if (action.kind === "read" && action.shows !== "nothing") {
      const origin = findOrigin(action, actions);
      if (origin && [origin.file, resolveLinks(origin.file)].some(mayBeSecret))
        return (await load()).judgeRead(action, origin, cwd);
      const files = listSearchedSecrets(action);
      return files.length > 0 ? (await load()).judgeSearch(action, files, actions, cwd) : undefined;
    }
    const git = readGitAction(action);
    const isForced =
      git?.subcommand === "update-index"
        ? git.options.has("add")
        : /^(?:add|stage)$/.test(git?.subcommand ?? "") && git?.options.has("force", "f");
    return git && isForced ? (await load()).judgeForcedAdd(git, actions, cwd) : undefined;
  },
};
