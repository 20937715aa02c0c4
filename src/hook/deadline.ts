import { GuardlintError } from "../support/errors.ts";

/** Rejects when `work` is still waiting after `seconds`. Work that is done at once costs no timer. */
export async function withDeadline<T>(work: T | Promise<T>, seconds: number): Promise<T> {
  if (!(work instanceof Promise)) return work;
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new GuardlintError(`The check did not finish within ${seconds} seconds.`));
    }, seconds * 1000);
  });
  try {
    return await Promise.race([work, deadline]);
  } finally {
    clearTimeout(timer);
  }
}
