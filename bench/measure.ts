export interface Measured<T> {
  readonly result: T;
  readonly wallSeconds: number;
  /** Of all this process's threads. */
  readonly cpuSeconds: number;
}

export async function measure<T>(action: () => T | Promise<T>): Promise<Measured<T>> {
  const [wall, cpu] = [performance.now(), process.cpuUsage()];
  const result = await action();
  const { user, system } = process.cpuUsage(cpu);
  return { result, wallSeconds: (performance.now() - wall) / 1000, cpuSeconds: (user + system) / 1e6 };
}

/** The most that this process has held since it started. */
export const peakMegabytes = (): number => Math.round(process.resourceUsage().maxRSS / 1024);

/** Prints rows as a Markdown table, ready for docs/performance.md. */
export function printTable(rows: readonly Record<string, string | number>[]): void {
  const headings = Object.keys(rows[0] ?? {});
  const text = (cell: string | number): string =>
    typeof cell === 'number' && !Number.isInteger(cell) ? String(Number(cell.toPrecision(3))) : String(cell);
  const lines = [
    headings,
    headings.map(() => '---'),
    ...rows.map((row) => headings.map((heading) => text(row[heading]))),
  ];
  for (const cells of lines) console.log(`| ${cells.join(' | ')} |`);
}
