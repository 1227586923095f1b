export interface Problem {
  readonly file?: string;
  /** Where in the file: "line 3, column 7", "byte 120", "step 4". */
  readonly place?: string;
  /** The way out, as a sentence. */
  readonly advice?: string;
}

/** A fault in what the user gave us. The command line prints its message and exits 2. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly reason: string,
    readonly problem: Problem = {},
  ) {
    const where = [problem.file, problem.place].filter(Boolean).join(', ');
    super(`${where ? `${where}: ` : ''}${reason}${problem.advice ? `\n${problem.advice}` : ''}`);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
