import { GuardlintError } from "../platform/errors.ts";

/** Rejects when `work` is still waiting after `seconds`. */
export function withDeadline<T>(work: T | Promise<T>, seconds: number): T | Promise<T> {
  if (!(work instanceof Promise)) return work;
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    let isSettled = false;
    // Most work is done before the next tick, and a process's first timer costs it half a millisecond.
    process.nextTick(() => {
      if (isSettled) return;
      const error = new GuardlintError(`The check did not finish within ${seconds} seconds.`);
      timer = setTimeout(reject, seconds * 1000, error);
    });
    void work.then(resolve, reject).then(() => {
      isSettled = true;
      if (timer) clearTimeout(timer);
    });
  });
}
