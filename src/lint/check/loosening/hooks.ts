import path from "node:path";
import { listHookCommands, type HookCommand } from "../../../analysis/harness/hook-commands.ts";
import { parseSettings } from "../../../analysis/harness/layout.ts";
import { getDroppedManifestHooks } from "../../../analysis/harness/manifest.ts";
import { readSwitch, type Switch } from "../../../analysis/harness/off-switch.ts";
import { listHookScripts } from "../../../analysis/harness/parts.ts";
import { listSome } from "../../../platform/lists.ts";
import { getArrayAt } from "../../../project/edit/json.ts";
import { isPackageGone, listChangedNamed, without, type Comparison, type Loosening } from "./comparison.ts";

/** What is needed of a coding client's record, which belongs to a later layer. */
export interface ClientSettings {
  settingsFile: string;
  otherSettings: string[];
  pluginTemplate?: string;
  offSwitches: (Switch & { files: string[] })[];
  denyList?: { path: string[] };
}

const LAUNCHER = ".guardlint/launcher";
const GIT_HOOK_FILE =
  /(?:^|\/)(?:\.(?:husky|githooks)\/[a-z-]+|\.lefthook\/.+|\.?lefthook\.(?:ya?ml|toml|jsonc?)|\.pre-commit-config\.ya?ml|\.?simple-git-hooks\.(?:[cm]?js|json))$/;
/** Comments, and what husky's older versions put at the top of a hook. */
const NO_STEP = /^(?:#|\/\/|[^\p{L}]*$)|husky\.sh/u;
const YAML_STEP = /^(?:- +)?(?:(?:run|entry|script|id): |[a-z]+-[a-z-]+:$)/;
const SKIPS =
  /^exit 0$|^(?:- +)?(?:skip|only|exclude|exclude_tags)\s*[:=](?!\s*false)|\|\|\s*(?:true|:|exit 0)\b/;
const MAX_QUOTED = 60;

export function compareClientSettings(comparison: Comparison, client: ClientSettings): Loosening[] {
  const { before, after, changed } = comparison;
  return [client.settingsFile, ...client.otherSettings].flatMap((name) =>
    changed.flatMap((file) => {
      if (
        !file.endsWith(path.normalize(`/${name}`)) ||
        isPackageGone(comparison, file.slice(0, -name.length - 1))
      )
        return [];
      const [old = "", current = ""] = [before.read(file), after.read(file)];
      if (client.pluginTemplate && old.includes(LAUNCHER) && !current.includes(LAUNCHER))
        return { file, what: "removes the plugin that calls guardlint's hook" };
      const switches = client.offSwitches.filter(
        (each) =>
          each.files.includes(name) && readSwitch(file, current, each) && !readSwitch(file, old, each),
      );
      const getDenied = (text: string) =>
        client.denyList ? getArrayAt(parseSettings(text), client.denyList.path) : [];
      const allowed = without(getDenied(old), getDenied(current)).map((rule) => `\`${String(rule)}\``);
      return [
        ...describeLostHooks(listHookCommands(file, old), listHookCommands(file, current)).map((what) => ({
          file,
          what,
        })),
        ...switches.map(({ key }) => ({
          file,
          near: key.at(-1),
          what: `turns the hooks off with \`${key.join(".")}\``,
        })),
        ...(allowed.length > 0
          ? [{ file, near: '"deny"', what: `drops ${listSome(allowed)} from the deny list` }]
          : []),
      ];
    }),
  );
}

function describeLostHooks(old: HookCommand[], current: HookCommand[]): string[] {
  // `init` rewords its own command from time to time.
  const isOurs = (command: string) =>
    /^node .*guardlint hook(?: ; exit 0)?$/.test(command) && command.includes(LAUNCHER);
  return old.flatMap(({ event, command, matcher }) => {
    const name = isOurs(command) ? `guardlint's ${event} hook` : `the ${event} hook ${quote(command)}`;
    const kept = current.filter(
      (hook) =>
        hook.event === event && (hook.command === command || (isOurs(command) && isOurs(hook.command))),
    );
    if (kept.length === 0) return `removes ${name}`;
    const lost = listTools(matcher).filter((tool) => !kept.some((hook) => selects(hook.matcher, tool)));
    return lost.length > 0 ? `stops ${name} from running for ${listSome(lost)}` : [];
  });
}

/** The names and simple patterns in a matcher. A pattern stands for itself, which whatever covers it matches too. */
function listTools(matcher: string | undefined): string[] {
  if (!matcher || matcher === "*" || matcher === ".*") return ["every tool"];
  return matcher
    .replace(/^\^?\(?|\)?\$?$/g, "")
    .split("|")
    .filter((tool) => /^[\w:.*-]+$/.test(tool));
}

function selects(matcher: string | undefined, tool: string): boolean {
  if (!matcher || matcher === "*") return true;
  try {
    return new RegExp(`^(?:${matcher})$`).test(tool);
  } catch {
    return false;
  }
}

/** What a script does cannot be compared, so any step that it loses counts. */
export function compareHookScripts(comparison: Comparison, clients: readonly ClientSettings[]): Loosening[] {
  const { root, before, after, changed } = comparison;
  const names = clients.flatMap(({ settingsFile, otherSettings }) => [settingsFile, ...otherSettings]);
  const scripts = new Set(
    before
      .getFolders()
      .flatMap((folder) =>
        isPackageGone(comparison, folder)
          ? []
          : names.flatMap((name) => listHookScripts(path.join(folder, name), folder, before)),
      ),
  );
  const launcher = path.join(root, LAUNCHER);
  const isLauncherGone =
    changed.includes(launcher) && before.isFile(launcher) && !after.read(launcher)?.includes("guardlint");
  return [
    ...(isLauncherGone
      ? [{ file: launcher, what: "removes the launcher that guardlint's hooks start" }]
      : []),
    ...changed
      .filter((file) => scripts.has(file))
      .flatMap((file) => compareSteps(comparison, file, "a script that an agent's hook runs")),
  ];
}

export function compareGitHooks(comparison: Comparison): Loosening[] {
  const { before, after } = comparison;
  const manifests = listChangedNamed(comparison, /(?:^|\/)package\.json$/).filter((file) =>
    after.isFile(file),
  );
  return [
    ...listChangedNamed(comparison, GIT_HOOK_FILE).flatMap((file) =>
      compareSteps(comparison, file, "the git hooks"),
    ),
    ...manifests.flatMap((file) =>
      getDroppedManifestHooks(before.read(file), after.read(file)).map((key) => ({
        file,
        near: `"${key.split(".")[0] ?? ""}"`,
        what: `drops or rewrites the git hook setting \`${key}\``,
      })),
    ),
  ];
}

function compareSteps({ before, after }: Comparison, file: string, place: string): Loosening[] {
  const toLines = (text = "") =>
    text
      .split("\n")
      .map((line) => line.trim())
      .filter((line) => !NO_STEP.test(line));
  // What a formatter changes does not count.
  const toWords = (text: string) => text.replace(/^- |[\s"';,]/g, "");
  const [old, current] = [toLines(before.read(file)), toLines(after.read(file))];
  if (old.length === 0) return [];
  const kept = current.map(toWords).join("");
  const lost = old.filter(
    (line) => (!/\.ya?ml$/.test(file) || YAML_STEP.test(line)) && !kept.includes(toWords(line)),
  );
  const count = (lines: string[], line: string) => lines.filter((each) => each === line).length;
  const skips = new Set(
    current.filter((line) => SKIPS.test(line) && count(current, line) > count(old, line)),
  );
  return [
    ...(lost.length > 0
      ? [{ file, what: `removes or rewrites ${listSome(lost.map(quote), 3)} in ${place}` }]
      : []),
    ...[...skips].map((line) => ({ file, near: line, what: `adds ${quote(line)} to ${place}` })),
  ];
}

function quote(text: string): string {
  return `\`${text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text}\``;
}
