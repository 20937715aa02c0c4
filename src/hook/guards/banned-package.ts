import path from "node:path";
import type { Guard } from "../guard.ts";
import { readInstall } from "./support/installs.ts";

const isManifest = (file: string) => path.basename(file) === "package.json";
const load = () => import("./banned-package/judge.ts");

/** No package that a recorded decision bans becomes a dependency, by a command or by an edit. */
export const bannedPackageGuard: Guard = {
  id: "banned-package",
  async judge(action) {
    if (action.kind === "write")
      return isManifest(action.path) ? (await load()).judgeWrite(action) : undefined;
    if (action.kind !== "exec" || action.isCwdUnknown) return undefined;
    const install = readInstall(action);
    return install && !install.isUpdate ? (await load()).judgeInstall(install, action.cwd) : undefined;
  },
  watch: () => isManifest,
  on: {
    async "turn-end"({ turn }) {
      const changes = turn?.changes.filter(({ file }) => isManifest(file)) ?? [];
      return changes.length > 0 ? changes.flatMap((await load()).judgeChange) : [];
    },
  },
};
