import { existsSync } from "node:fs";
import path from "node:path";
import type { Action, DeleteAction, WriteAction } from "../../agents/actions.ts";
import type { HookCall } from "../../agents/call.ts";
import { PROJECT_SETTINGS } from "../../agents/clients/index.ts";
import { isInside, isLink, resolveLinks, toRelative } from "../../platform/files/paths.ts";
import { listFolder } from "../../platform/files/read.ts";
import { findRepository } from "../../platform/git/repository.ts";
import type { CallContext, Guard, GuardContext, Verdict } from "../guard.ts";
import { createHarness, type Change, type Harness } from "./self-mod/harness.ts";
import { ASK_THE_PERSON, NEW_CONFIG_ADVICE } from "./self-mod/messages.ts";
import { describePersonsAct } from "./self-mod/persons-acts.ts";
import { PROTECTIONS } from "./self-mod/places.ts";
import { isHookSetup } from "./support/hook-setup.ts";

type Objection = Pick<Verdict, "message" | "path">;

/** Files of which only a part is protected. */
const CONTENT_FILE = /(?:package\.json|memory\.json|\.agent-memory)$/i;

/** The guard guards itself: no agent changes the files that enforce the rules, or does what is a person's to decide. */
export const selfModGuard: Guard = {
  id: "self-mod",
  async judge(action, context) {
    const objection = await findObjection(action, context);
    // Only whoever starts the client can set the hook's own environment.
    return (
      objection && { ...objection, outcome: context.env.HARNESS_SELF_MOD_OK === "1" ? "bypassed" : "blocked" }
    );
  },
  watch(context) {
    const harness = getHarness(context);
    return (file) => CONTENT_FILE.test(file) || harness.findProtection(file) !== undefined;
  },
  on: {
    "turn-end": async (context) =>
      (await import("./self-mod/turn-end.ts")).reportChangedHarness(context, getHarness(context)),
  },
};

async function findObjection(action: Action, context: GuardContext): Promise<Objection | undefined> {
  if (action.kind === "exec") {
    const message = await describePersonsAct(action, context);
    return message === undefined ? undefined : { message };
  }
  // Only a folder that is protected as a whole makes this certain, and git's own holds much that is not.
  if (action.kind === "change-within" && path.basename(action.folder) !== ".git")
    return judgePlace({ kind: "write", via: "shell", path: action.folder }, context);
  if (action.kind !== "write" && action.kind !== "delete" && action.kind !== "chmod") return undefined;
  return (
    (await judgePlace(action, context)) ??
    (action.kind === "chmod" ? undefined : judgeContent(action, context))
  );
}

const harnesses = new WeakMap<HookCall, Harness>();

/** One for each call, since it keeps what it has read. */
function getHarness(context: CallContext): Harness {
  const harness = harnesses.get(context.call) ?? createHarness({ ...context, cwd: context.call.cwd });
  harnesses.set(context.call, harness);
  return harness;
}

async function judgePlace(action: Change, context: GuardContext): Promise<Objection | undefined> {
  const harness = getHarness(context);
  const root = context.repository?.root ?? resolveLinks(context.call.cwd);
  const show = (file: string) => (isInside(root, file) ? toRelative(root, file) || "." : file);

  const protection = harness.findProtection(action.path, { followsLink: action.kind !== "delete" });
  if (protection === PROTECTIONS.code && isPartOfReinstall(action, context.call.actions)) return undefined;
  if (protection === PROTECTIONS.hooks && isHookSetup(action, context.call.actions)) return undefined;
  if (!protection && !reachesBelow(action)) return undefined;
  const reached = protection
    ? [{ file: action.path, protection }]
    : (await import("./self-mod/folders.ts")).listProtectedBelow(action, harness, root);

  for (const found of reached) {
    const { isHarmless } = await import("./self-mod/harmless.ts");
    if (await isHarmless(action, found, harness, context)) continue;
    const { what, advice } = found.protection;
    const where = protection ? "" : `, within ${show(action.path)},`;
    const reason = `${show(found.file)}${where} is ${what}, which only a person changes.`;
    const isNewConfig = found.protection === PROTECTIONS.eslint && !existsSync(found.file);
    const steps = isNewConfig ? NEW_CONFIG_ADVICE : advice;
    return { path: found.file, message: [reason, steps, ASK_THE_PERSON].filter(Boolean).join(" ") };
  }
  return undefined;
}

function reachesBelow(action: Change): boolean {
  if (action.kind === "write" && action.linkedTo !== undefined)
    return PROJECT_SETTINGS.some((file) => file.startsWith(`${path.basename(action.path)}/`));
  return action.recursive === true || (action.kind === "delete" && isLink(action.path));
}

/** `rm -rf node_modules/*` names guardlint's folder only along with all the others. */
function isPartOfReinstall(action: Change, actions: readonly Action[]): boolean {
  const folder = path.dirname(action.path);
  if (action.kind !== "delete" || path.basename(folder) !== "node_modules") return false;
  const deleted = new Set(actions.flatMap((each) => (each.kind === "delete" ? each.path : [])));
  const others = listFolder(folder).filter((name) => !name.startsWith(".") && name !== "guardlint");
  return others.length > 0 && others.every((name) => deleted.has(path.join(folder, name)));
}

async function judgeContent(
  action: WriteAction | DeleteAction,
  { call }: GuardContext,
): Promise<Objection | undefined> {
  if (!CONTENT_FILE.test(resolveLinks(action.path))) return undefined;
  // Only the state that the command leaves counts.
  const last = call.actions.findLast(
    (each) =>
      (each.kind === "delete" || (each.kind === "write" && !each.onlyFormats)) && each.path === action.path,
  );
  if (last !== action) return undefined;
  const { describeLoosening } = await import("./self-mod/content.ts");
  const message = describeLoosening(action, findRepository(action.path)?.root ?? resolveLinks(call.cwd));
  return message === undefined ? undefined : { message, path: action.path };
}
