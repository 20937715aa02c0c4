// The changes to protected files that loosen nothing.
import { existsSync } from "node:fs";
import path from "node:path";
import { isGuardedRule } from "../../../lint/guarded-rules.ts";
import type { WriteAction } from "../../../agents/actions.ts";
import { PROJECT_SETTINGS } from "../../../agents/clients/index.ts";
import { ESLINT_CONFIG, listEslintConfigs } from "../../../analysis/harness/parts.ts";
import { isInside, resolveLinks, toRelative } from "../../../platform/files/paths.ts";
import { readSource } from "../../../platform/files/read.ts";
import { findRepository } from "../../../platform/git/repository.ts";
import { splitNul, tryGit } from "../../../platform/git/run.ts";
import type { GuardContext } from "../../guard.ts";
import type { Checkout } from "./checkout.ts";
import type { Change, Found, Harness } from "./harness.ts";
import { PROTECTIONS, type Protection } from "./places.ts";

/** Their very bytes count. */
const NEVER_FORMATTED: Protection[] = [PROTECTIONS.listed, PROTECTIONS.code, PROTECTIONS.state];

/** `found` is the file that `action` names, or one below it. */
export async function isHarmless(
  action: Change,
  found: Found,
  harness: Harness,
  context: GuardContext,
): Promise<boolean> {
  const { file, protection } = found;
  if (action.kind === "write" && action.onlyFormats) return !NEVER_FORMATTED.includes(protection);
  const [checkout] = harness.getCheckouts(path.dirname(file));
  if (action.kind === "chmod" || !checkout || !isInside(checkout.root, file)) return false;
  return (
    (action.kind === "write" && isCopyOfOriginal(action, file, checkout, harness)) ||
    travelsWithItsFolder(action, file, checkout, context) ||
    (protection !== PROTECTIONS.hooks && goesWithItsWorkspace(action, file, checkout)) ||
    (protection === PROTECTIONS.eslint && (await keepsGuardlintOn(action, file, checkout, harness, context)))
  );
}

/** Where a copy, move or link takes `file` from. */
function findSource(action: WriteAction, file: string): string | undefined {
  const origin = action.movedFrom ?? action.copiedFrom ?? action.linkedTo;
  return origin && path.join(origin, path.relative(resolveLinks(action.path), resolveLinks(file)));
}

/** A worktree gets a file that it lacks from the main checkout, or a folder gets the root's client settings. */
function isCopyOfOriginal(action: WriteAction, file: string, { root }: Checkout, harness: Harness): boolean {
  const mainRoot = findRepository(root)?.mainRoot ?? root;
  const relative = toRelative(root, file);
  const source = findSource(action, file);
  const settings = PROJECT_SETTINGS.filter((name) => source !== undefined && relative.endsWith(`/${name}`));
  const originals = [relative, ...settings]
    .flatMap((name) => [path.join(mainRoot, name), path.join(root, name)])
    .filter((original) => original !== file);

  // Only a protected source is sure to be the same by the time that it is copied.
  if (source !== undefined && !harness.findProtection(source)) return false;
  const text = action.text ?? (source && readSource(source));
  return (
    text !== undefined &&
    (readSource(file) ?? text) === text &&
    originals.some((original) => readSource(original) === text)
  );
}

/** A folder is moved or copied to a new place in the project, along with all that the file governs. */
function travelsWithItsFolder(
  action: Change,
  file: string,
  checkout: Checkout,
  { call }: GuardContext,
): boolean {
  const isArrival = (each: { kind: string }): each is WriteAction =>
    each.kind === "write" && "movedFrom" in each && each.movedFrom === action.path;
  const arrival = action.kind === "write" ? action : call.actions.find(isArrival);
  const origin = arrival?.movedFrom ?? arrival?.copiedFrom;
  if (!arrival?.recursive || origin === undefined) return false;

  const destination = resolveLinks(arrival.path);
  const source = action.kind === "write" ? findSource(arrival, file) : file;
  return (
    source !== undefined &&
    !existsSync(destination) &&
    checkout.isWorkingFolder(destination) &&
    checkout.getReach(source).every((place) => isInside(resolveLinks(origin), place))
  );
}

/** A package is deleted as a whole, along with all that the file governs. */
function goesWithItsWorkspace(action: Change, file: string, { root, layout, getReach }: Checkout): boolean {
  if (action.kind !== "delete" || !action.recursive || action.isMove) return false;
  const folder = resolveLinks(action.path);
  return (
    !isInside(folder, root) &&
    layout.isFile(path.join(folder, "package.json")) &&
    getReach(file).every((place) => isInside(folder, place))
  );
}

/** A config that no commit holds yet, below the root, may be written as long as it plainly keeps guardlint on. */
async function keepsGuardlintOn(
  action: Change,
  file: string,
  checkout: Checkout,
  harness: Harness,
  { config }: GuardContext,
): Promise<boolean> {
  const { root, layout } = checkout;
  const folder = path.dirname(file);
  const isOnlyConfig =
    ESLINT_CONFIG.test(path.basename(file)) &&
    listEslintConfigs(folder, layout).every((each) => each === file);
  if (folder === root || !isOnlyConfig || !checkout.getReach(file).every((place) => isInside(folder, place)))
    return false;
  const committed = splitNul(
    tryGit(root, ["ls-tree", "-r", "-z", "--name-only", "HEAD", "--", `${toRelative(root, folder)}/`]),
  );
  if (committed.includes(toRelative(root, file))) return false;

  const { readConfigEffect } = await import("./new-config.ts");
  const getEffect = (text: string) =>
    readConfigEffect(file, text, {
      layout,
      isProtected: (each) => harness.findProtection(each) !== undefined,
      isGuardedRule: (ruleId) => isGuardedRule(ruleId, config.lint.extraRules),
    });
  const draft = readSource(file);
  if (draft !== undefined && getEffect(draft) === "unknown") return false;
  // Without its draft, the folder is back under the config above it. A folder that is moved away takes its code along.
  if (action.kind !== "write") return action.kind === "delete" && !(action.isMove && action.recursive);

  const effect = action.text === undefined ? "unknown" : getEffect(action.text);
  // Code that is there already must keep the project's own rules, whose globs were written for packages, not for `src`.
  if (!committed.some((name) => /\.[cm]?[jt]sx?$/.test(name)))
    return effect === "inherits" || effect === "preset";
  return effect === "inherits" && layout.isFile(path.join(folder, "package.json"));
}
