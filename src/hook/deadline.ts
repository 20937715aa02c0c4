import { GuardlintError } from "../platform/errors.ts";

/** Rejects when `work` is still waiting at `deadline`, which is a time by `Date.now()`. */
export function withDeadline<T>(work: T | Promise<T>, deadline: number): T | Promise<T> {
  if (!(work instanceof Promise)) return work;
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    let isDone = false;
    // Most checks wait for nothing and are done by then, which spares a call dozens of timers.
    process.nextTick(() => {
      if (isDone) return;
      timer = setTimeout(() => {
        reject(new GuardlintError("The check did not finish in the time that the client gives a hook."));
      }, deadline - Date.now());
    });
    void work.then(resolve, reject).then(() => {
      isDone = true;
      clearTimeout(timer);
    });
  });
}
