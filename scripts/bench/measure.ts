/** One line of the benchmark's table. */
export interface Row {
  what: string;
  /** The figure, with its unit and what it is compared to. */
  measured: string;
  target?: string;
  /** Whether the target was met. */
  met?: boolean;
}

/** The middle sample. */
export function median(samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? NaN;
}

/** The median time of each task, in milliseconds. Tasks take turns of `block` runs, so that drift hits all alike. */
export async function timeEach<Name extends string>(
  tasks: Record<Name, () => unknown>,
  rounds: number,
  block = 1,
): Promise<Record<Name, number>> {
  const warmUp = Math.ceil(rounds / 10) + 1;
  const runs = Object.entries<() => unknown>(tasks).map(([name, task]) => ({
    name,
    task,
    samples: [] as number[],
  }));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const { task, samples } of runs) {
      for (let run = 0; run < block; run++) {
        const start = performance.now();
        await task();
        if (round >= warmUp) samples.push(performance.now() - start);
      }
    }
  }
  return Object.fromEntries(runs.map(({ name, samples }) => [name, median(samples)])) as Record<Name, number>;
}

/** Milliseconds, to a sensible precision. */
export function ms(value: number): string {
  return `${value.toFixed(value < 10 ? 2 : 1)} ms`;
}
