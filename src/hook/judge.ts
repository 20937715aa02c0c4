import type { Action } from "../agents/actions.ts";
import type { HookCall, HookEvent } from "../agents/call.ts";
import { CONFIG_FILE, loadConfigOrDefaults } from "../project/config/load.ts";
import { resolveLinks } from "../platform/files/paths.ts";
import { findRepository, type Repository } from "../platform/git/repository.ts";
import type { ActiveGuard, Guard, GuardContext, Verdict } from "./guard.ts";
import { createGuards } from "./guards/index.ts";
import { withDeadline } from "./deadline.ts";
import { dropTexts, expandCommands, nameScript } from "./prepare.ts";
import { toErrorRuling, type Ruling } from "./ruling.ts";
import { findTargets } from "./targets.ts";
import { followTurn } from "./turn.ts";

export interface JudgeOptions extends Pick<GuardContext, "env" | "lintService"> {
  /** Default: all of them. */
  guards?: readonly Guard[];
  /** Sets up what it can of a checkout, and names the rest. It is called when a session starts. */
  completeSetup?: (repository: Repository) => Promise<Verdict[]>;
}

export interface Judgement {
  context: GuardContext;
  guards: ActiveGuard[];
  /** None when everything passed. */
  rulings: Ruling[];
  /** Why some settings could not be read. Their defaults were used. */
  configProblem: string | undefined;
}

type GuardResult = Verdict | Verdict[] | undefined;

/** How long a call may take. Below the time-outs that `init` sets, so that a stuck check is logged. */
const DEADLINE_SECONDS: Record<HookEvent, number> = {
  "session-start": 10,
  "before-tool": 25,
  "after-tool": 25,
  "turn-end": 55,
};

/** The problem itself stays out of the log, since it may quote the file. */
const BROKEN_CONFIG: Ruling = {
  guard: "hook",
  outcome: "error",
  message: `${CONFIG_FILE} has a fault, so a default stood in for what could not be read.`,
};

const ASK_IN_WORDS =
  "This is the person's decision: ask them, and if they agree, they do this step themselves.";

/** Runs the guards on a call. It logs nothing, and a guard that fails takes no other with it. */
export async function judgeCall(received: HookCall, options: JudgeOptions): Promise<Judgement> {
  const deadline = Date.now() + DEADLINE_SECONDS[received.event] * 1000;
  const expanded = await expandCommands(received);
  const repository = findCallRepository(received.cwd, expanded.actions);
  const { config, problem } = loadConfigOrDefaults(repository?.root ?? received.cwd);
  const rulings = [...expanded.skipped];
  if (problem !== undefined && received.event !== "after-tool") rulings.push(BROKEN_CONFIG);

  const call = { ...received, actions: dropTexts(expanded.actions, received.event) };
  /** The hook's own work fails open too. */
  async function attempt<T>(work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      rulings.push(toErrorRuling("hook", error));
      return undefined;
    }
  }

  const guards = createGuards(config, options.guards);
  const targets = (await attempt(() => findTargets(call.actions))) ?? [];
  const { env, lintService } = options;
  const callContext = { call, repository, config, targets, deadline, env, lintService };
  const context = { ...callContext, turn: await attempt(() => followTurn(callContext, guards)) };
  for (const guard of guards) {
    const isRefused = call.event === "before-tool" && rulings.some(({ outcome }) => outcome === "blocked");
    if (guard.runsLast && isRefused) break;
    for (const ruling of await runGuard(guard, context))
      if (!isSaidAlready(ruling, guard, rulings)) rulings.push(ruling);
  }
  return { context, guards, rulings, configProblem: problem };
}

function isSaidAlready({ path: file }: Ruling, { givesWayTo }: Guard, earlier: readonly Ruling[]): boolean {
  return earlier.some(
    ({ guard, outcome, path }) =>
      givesWayTo?.includes(guard) &&
      outcome !== "bypassed" &&
      path !== undefined &&
      resolveLinks(path) === file,
  );
}

/** An agent that works from outside any repository is held to the one that it reaches into. */
function findCallRepository(cwd: string, actions: readonly Action[]): Repository | undefined {
  const places = actions.flatMap((action) =>
    "path" in action ? action.path : "cwd" in action ? action.cwd : [],
  );
  for (const place of new Set([cwd, ...places])) {
    try {
      const repository = findRepository(place);
      if (repository) return repository;
    } catch {
      // A folder that cannot be read holds no repository for us.
    }
  }
  return undefined;
}

async function runGuard(guard: ActiveGuard, context: GuardContext): Promise<Ruling[]> {
  const { id, judge, on } = guard;
  const { event, actions } = context.call;
  // One command can earn the same verdict many times.
  const rulings = new Map<string, Ruling>();
  const add = (ruling: Ruling) =>
    rulings.set([ruling.outcome, ruling.path, ruling.rule, ruling.message].join("\0"), ruling);

  async function run(check: () => GuardResult | Promise<GuardResult>, action?: Action): Promise<void> {
    try {
      const result = await withDeadline(check(), context.deadline);
      for (const verdict of [result ?? []].flat())
        add({ ...applyMode(nameScript(verdict, action), guard, context), guard: id });
    } catch (error) {
      add(toErrorRuling(id, error));
    }
  }

  if (judge && event === "before-tool")
    for (const action of actions) await run(() => judge(action, context), action);
  await run(() => on?.[event]?.(context));
  return [...rulings.values()];
}

function applyMode(verdict: Verdict, { mode }: ActiveGuard, { call }: GuardContext): Verdict {
  if (verdict.outcome !== "blocked" && verdict.outcome !== "asked") return verdict;
  const isQuestion = (mode === "ask" && !verdict.isUnasked) || verdict.outcome === "asked";
  const mayStop =
    mode !== "warn" &&
    !verdict.isForPerson &&
    // After the tool it is too late to ask, and the person may have agreed before it.
    (isQuestion ? call.event === "before-tool" : call.event !== "session-start") &&
    // An agent is sent back once a turn, so that it can never be held in a loop.
    !(call.event === "turn-end" && call.isResumedTurn);
  if (!mayStop) return { ...verdict, outcome: "warned" };
  if (!isQuestion) return verdict;
  return call.canAsk
    ? { ...verdict, outcome: "asked" }
    : { ...verdict, outcome: "blocked", message: `${verdict.message} ${ASK_IN_WORDS}` };
}
