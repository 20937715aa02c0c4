// `init --user`: hooks in the person's own settings, for clients that pass over a project's when they start in a sub-folder.
import { homedir } from "node:os";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Client } from "../agents/client.ts";
import { CLIENTS, getClientHome, getClients } from "../agents/clients/index.ts";
import { GuardlintError } from "../platform/errors.ts";
import { isLink } from "../platform/files/paths.ts";
import { getStats, readSource } from "../platform/files/read.ts";
import { findRepository, getSharedStatePath, type Repository } from "../platform/git/repository.ts";
import { USER_LAUNCHER_FILE } from "../project/paths/launcher.ts";
import { addHandlers, findRefusedSyntax, removeAllHandlers } from "./client-settings.ts";
import { readTemplate, usesLauncher } from "./launcher.ts";
import { Plan, type SetupReport } from "./plan.ts";
import { loadRecord } from "./record.ts";

const EMPTY = "{}\n";
const SUPPORTED = CLIENTS.filter(({ home }) => home.hookFile !== undefined);

interface UserOptions {
  /** Client ids. With none, those that the person or the repository uses. */
  agents: string[];
  dryRun: boolean;
  uninstall: boolean;
}

export function runUserInit(cwd: string, { agents, dryRun, uninstall }: UserOptions): SetupReport {
  const named = getClients(agents).filter((client) => SUPPORTED.includes(client));
  if (agents.length > 0 && named.length === 0) {
    const ids = SUPPORTED.map(({ id }) => id).join(" and ");
    throw new GuardlintError(`--user is for ${ids}. For the others, \`guardlint init\` is enough.`);
  }
  const plan = new Plan({ root: homedir() });
  const clients = named.length > 0 ? named : uninstall ? SUPPORTED : findInUse(cwd);
  for (const client of clients) (uninstall ? removeHooks : addHooks)(plan, client);
  const isNeeded = SUPPORTED.some((client) => usesLauncher(plan.read(getHookFile(client))));
  plan.edit(USER_LAUNCHER_FILE, "starts guardlint in the repositories that use it", () =>
    isNeeded ? readTemplate("user-launcher.cjs") : undefined,
  );
  if (!dryRun) plan.apply();

  const changes = plan.changes.map((change) => ({ ...change, file: `~/${change.file}` }));
  if (changes.length > 0) plan.todos.push(`Restart ${clients.map(({ title }) => title).join(" and ")}.`);
  return { found: [], changes, problems: plan.problems, todos: plan.todos };
}

/** Whether a client would run unguarded in a sub-folder, where `init --user` would help. */
export function needsUserHook(client: Client): boolean {
  if (!SUPPORTED.includes(client)) return false;
  const launcher = path.join(homedir(), USER_LAUNCHER_FILE);
  return !usesLauncher(readSource(getHookFile(client))) || !getStats(launcher);
}

/** Tells the user launcher that it may run this clone's code. It lies in git's folder, which no commit can fill. */
export function markAsSetUp(repository: Repository): void {
  mkdirSync(getSharedStatePath(repository), { recursive: true });
  writeFileSync(getSharedStatePath(repository, "set-up"), "");
}

function getHookFile(client: Client): string {
  return path.join(getClientHome(client), client.home.hookFile ?? "");
}

function findInUse(cwd: string): Client[] {
  const root = findRepository(cwd)?.root;
  const recorded = root === undefined ? [] : loadRecord(root).agents;
  const inUse = SUPPORTED.filter((client) => recorded.includes(client.id) || getStats(getClientHome(client)));
  return inUse.length > 0 ? inUse : SUPPORTED;
}

/** In the style of `getHookCommand`. It names no path of this machine, since people share their settings between several. */
function getCommand({ projectVariable = "", settingsFile }: Client): string {
  const file = `let f=os.homedir()+'/${USER_LAUNCHER_FILE}'`;
  const call = `require(f)(process.env.${projectVariable},'${settingsFile}')`;
  return `node -e "${file};if(fs.existsSync(f))${call}" guardlint hook`;
}

function describeHooks({ title }: Client): string {
  return `${title}: hooks for a session that starts in a sub-folder`;
}

function addHooks(plan: Plan, client: Client): void {
  const file = getHookFile(client);
  plan.edit(file, describeHooks(client), (text) =>
    addHandlers(text?.trim() ? text : EMPTY, client, getCommand(client)),
  );
  const fault = findRefusedSyntax("", file, client);
  if (fault) plan.todos.push(`${fault.problem} ${fault.remedy}`);
}

function removeHooks(plan: Plan, client: Client): void {
  const file = getHookFile(client);
  if (!usesLauncher(plan.read(file))) return;
  plan.edit(file, describeHooks(client), (text = "") => {
    const rest = removeAllHandlers(text, client);
    return rest === EMPTY && !isLink(file) ? undefined : rest;
  });
}
