/** Tells the queue whether a failed job is worth another try. */
export function runWorker<Job>(work: (job: Job) => Promise<void>) {
  return (job: Job) =>
    work(job).then(
      () => "done",
      (error: unknown) => (error instanceof RangeError ? "drop" : "retry"),
    );
}
