/** A length in millimetres, to the hundredth, as it is printed. Adding zero turns a negative zero into a plain one. */
export const inMillimetres = (metres: number): number => Number((1000 * metres).toFixed(2)) + 0;
