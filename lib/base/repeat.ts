/** Something that runs in the background. `stop` resolves once its last run has ended. */
export interface Stoppable {
  stop(): Promise<void>;
}

/** Runs jobs now and then at an interval, one at a time. A job that fails is reported, and the rest still run. */
export function repeat(
  everyMs: number,
  jobs: readonly (() => unknown)[],
  onError: (error: unknown) => unknown,
): Stoppable {
  let running: Promise<unknown> = Promise.resolve();
  const tick = () => {
    for (const job of jobs) running = running.then(job).catch(onError);
  };
  const timer = setInterval(tick, everyMs);
  tick();
  return {
    async stop() {
      clearInterval(timer);
      await running;
    },
  };
}
