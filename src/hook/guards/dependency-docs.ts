import type { Action } from "../../agents/actions.ts";
import type { NewLibrary } from "./dependency-docs/new-libraries.ts";
import type { Guard, GuardContext } from "../guard.ts";
import { readInstall } from "./support/installs.ts";

/** An agent reads a library's current docs before it relies on it, instead of what it remembers of them. */
export const dependencyDocsGuard: Guard = {
  id: "dependency-docs",
  async judge(action, context) {
    const { repository, call } = context;
    // What a project's script installs is not the agent's choice.
    const libraries =
      repository && action.script === undefined ? await findNewLibraries(action, context) : [];
    if (!repository || libraries.length === 0) return undefined;
    const isLookedUp = (await import("./dependency-docs/lookups.ts")).readLookups(repository, call.sessionId);
    const unread = libraries.filter(({ name }) => !isLookedUp(name));
    if (unread[0] === undefined) return undefined;
    const changes = unread.map(({ name, change }) => `${change} ${name}`).join(" and ");
    return {
      outcome: "blocked",
      path: action.kind === "write" ? action.path : undefined,
      message: `This ${changes}, whose docs this session has not looked up. Read them with Context7 or a web fetch of a page that has the library's name in its address, such as https://www.npmjs.com/package/${unread[0].name}, then try again. If you have no such tool, ask the person to make this change.`,
    };
  },
  on: {
    async "after-tool"({ repository, call }) {
      for (const action of call.actions) {
        if (action.kind !== "lookup" || !repository) continue;
        (await import("./dependency-docs/lookups.ts")).recordLookup(
          repository,
          call.sessionId,
          action.subjects,
        );
      }
      return [];
    },
  },
  brief({ config }) {
    const { libraries } = config.tdd;
    const imports =
      libraries.length > 0 ? ` The same goes for a file's first import of ${libraries.join(", ")}.` : "";
    return `Look up a library's docs (Context7 or a web fetch) before you add it or raise its major version.${imports}`;
  },
};

async function findNewLibraries(action: Action, { config }: GuardContext): Promise<NewLibrary[]> {
  const { libraries } = config.tdd;
  if (action.kind === "exec") {
    const install = readInstall(action);
    return install
      ? (await import("./dependency-docs/new-libraries.ts")).findInInstall(install, action.cwd)
      : [];
  }
  if (action.kind !== "write" || (libraries.length === 0 && !action.path.endsWith("package.json"))) return [];
  return (await import("./dependency-docs/new-libraries.ts")).findInWrite(action, libraries);
}
