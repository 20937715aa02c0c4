import type { HookCall, HookEvent } from "../agents/call.ts";
import { CONFIG_FILE, loadConfigOrDefaults } from "../config/load.ts";
import { findRepository, type Repository } from "../git/repository.ts";
import type { Guard, GuardContext, Verdict } from "../guards/guard.ts";
import { guards as allGuards } from "../guards/index.ts";
import { withDeadline } from "./deadline.ts";
import { prepareCall } from "./prepare.ts";
import { toErrorRuling, type Ruling } from "./ruling.ts";

export interface JudgeOptions extends Pick<GuardContext, "env" | "lintService"> {
  /** Default: all of them. */
  guards?: readonly Guard[];
}

export interface Judgement {
  context: GuardContext;
  /** The guards that are not off. */
  guards: Guard[];
  /** None when everything passed. */
  rulings: Ruling[];
  /** Why the settings could not be read. The defaults were used. */
  configProblem: string | undefined;
}

/** How long a guard may wait. Below the time-outs that `init` sets, so that a stuck check is logged. */
const DEADLINE_SECONDS: Record<HookEvent, number> = {
  "session-start": 10,
  "before-tool": 25,
  "after-tool": 25,
  "turn-end": 55,
};

/** Runs the guards on a call. It logs nothing, and a guard that fails takes no other with it. */
export async function judgeCall(received: HookCall, options: JudgeOptions): Promise<Judgement> {
  const { call, rulings } = await prepareCall(received);
  const repository = findCallRepository(call);
  const { config, problem } = loadConfigOrDefaults(repository?.root ?? call.cwd);
  if (problem !== undefined)
    rulings.push({
      guard: "hook",
      outcome: "error",
      message: `${CONFIG_FILE} is broken, so the defaults apply.`,
    });

  const context = { call, repository, config, env: options.env, lintService: options.lintService };
  const guards = (options.guards ?? allGuards).filter(({ id }) => config.guards[id] !== "off");
  for (const guard of guards) {
    const isSettled = call.event === "before-tool" && rulings.some(({ outcome }) => outcome === "blocked");
    if (guard.id === "lint" && isSettled) continue;
    for (const ruling of await runGuard(guard, context)) rulings.push(ruling);
  }
  return { context, guards, rulings, configProblem: problem };
}

/** An agent that works from outside any repository is held to the one that it reaches into. */
function findCallRepository({ cwd, actions }: HookCall): Repository | undefined {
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

async function runGuard({ id, judge, on }: Guard, context: GuardContext): Promise<Ruling[]> {
  const { event, actions } = context.call;
  const checks: (() => ReturnType<NonNullable<Guard["judge"]>> | Verdict[] | Promise<Verdict[]>)[] =
    judge && event === "before-tool" ? actions.map((action) => () => judge(action, context)) : [];
  const onEvent = on?.[event];
  if (onEvent) checks.push(() => onEvent(context));

  // One command can earn the same verdict many times.
  const rulings = new Map<string, Ruling>();
  const add = (ruling: Ruling) =>
    rulings.set([ruling.outcome, ruling.path, ruling.rule, ruling.message].join("\0"), ruling);
  for (const check of checks) {
    try {
      const answer = await withDeadline<Verdict | Verdict[] | undefined>(check(), DEADLINE_SECONDS[event]);
      for (const verdict of [answer ?? []].flat()) add(applyMode({ ...verdict, guard: id }, id, context));
    } catch (error) {
      add(toErrorRuling(id, error));
    }
  }
  return [...rulings.values()];
}

function applyMode(ruling: Ruling, id: Guard["id"], { call, config }: GuardContext): Ruling {
  const mayBlock =
    config.guards[id] === "block" &&
    !ruling.isForPerson &&
    call.event !== "session-start" &&
    // An agent is sent back once a turn, so that it can never be held in a loop.
    !(call.event === "turn-end" && call.isResumedTurn);
  return ruling.outcome === "blocked" && !mayBlock ? { ...ruling, outcome: "warned" } : ruling;
}
