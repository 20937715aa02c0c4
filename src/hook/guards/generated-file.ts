import path from "node:path";
import { getLockFileWriter } from "../../analysis/generated/lock-files.ts";
import { HEADER_LENGTH } from "../../analysis/generated/opening-comments.ts";
import { listFoldersAbove } from "../../analysis/project-path.ts";
import { readSource, readStart } from "../../platform/files/read.ts";
import { memoize } from "../../platform/lazy.ts";
import type { Guard, Verdict } from "../guard.ts";
import { isAgentsOwn } from "../targets.ts";

/** Leaves lock files and generated code to the programs that write them. A package.json script is such a program. */
export const generatedFileGuard: Guard = {
  id: "generated-file",
  givesWayTo: ["self-mod", "generated-migration"],
  on: {
    async "before-tool"({ targets: groups, call }) {
      const verdicts: Verdict[] = [];
      for (const { repository, targets } of groups) {
        const read = memoize((file) => readSource(path.join(repository.root, file)));
        const hasAttribute = (folder: string) =>
          read(`${folder}/.gitattributes`)?.includes("linguist-generated");
        for (const target of targets) {
          const { action, absolute, file } = target;
          if (action.kind !== "write" || action.recursive || action.onlyFormats || !isAgentsOwn(target))
            continue;
          const start = readStart(absolute, HEADER_LENGTH);
          const isSuspect =
            getLockFileWriter(file) !== undefined ||
            /generated|생성/i.test(start ?? "") ||
            listFoldersAbove(file).some(hasAttribute);
          if (!isSuspect) continue;
          const { judgeWrite } = await import("./generated-file/judge.ts");
          verdicts.push(
            ...judgeWrite({ ...target, action }, { repository, start, read, actions: call.actions }),
          );
        }
      }
      return verdicts;
    },
  },
};
