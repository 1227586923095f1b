import { type Series, valueIn } from '../result/series.js';

/** A number, the name of a result variable, or a function of other expressions. */
export type Expression =
  number | string | { readonly apply: (...operands: number[]) => number; readonly operands: readonly Expression[] };

export const computed = (apply: (...operands: number[]) => number, ...operands: Expression[]): Expression => ({
  apply,
  operands,
});

export function variablesIn(expression: Expression): string[] {
  if (typeof expression === 'object') return expression.operands.flatMap(variablesIn);
  return typeof expression === 'string' ? [expression] : [];
}

export function evaluate(expression: Expression, seriesOf: (name: string) => Series): Series {
  if (typeof expression === 'number') return expression;
  if (typeof expression === 'string') return seriesOf(expression);
  const operands = expression.operands.map((operand) => evaluate(operand, seriesOf));
  const at = (sample: number): number => expression.apply(...operands.map((operand) => valueIn(operand, sample)));
  const changing = operands.find((operand) => typeof operand !== 'number');
  return changing ? changing.map((_, sample) => at(sample)) : at(0);
}

/** The names of a vector variable's elements. */
export const elements = (name: string, count = 3): string[] =>
  Array.from({ length: count }, (_, i) => `${name}[${i + 1}]`);

/** The names of a matrix variable's elements, row by row. */
export const matrixElements = (name: string, rows = 3, columns = 3): string[] =>
  Array.from({ length: rows * columns }, (_, i) => `${name}[${Math.floor(i / columns) + 1},${(i % columns) + 1}]`);
