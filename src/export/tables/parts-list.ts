import type { Host } from '../../core/host.js';
import type { StepItem } from '../../core/manual.js';
import { roughly } from '../../core/numbers.js';
import { type CsvCell, writeCsv } from './csv.js';

const COLUMNS: Readonly<Record<string, (item: StepItem) => CsvCell | undefined>> = {
  number: ({ part }) => part.number,
  name: ({ part }) => part.name,
  quantity: ({ quantity }) => quantity,
  unit: ({ part }) => part.unit,
  ids: ({ part }) => part.parts.join('; '),
  group: ({ part }) => part.group,
  'part number': ({ part }) => part.partNumber,
  description: ({ part }) => part.description,
  'name in model': ({ part }) => part.modelName,
  material: ({ part }) => part.material,
  size: ({ part }) => part.size,
  'mass [kg]': ({ part }) => part.mass && roughly(part.mass, 3),
  occurrences: ({ part }) => part.occurrences?.join('; '),
};

/** A row for each kind of part, numbered as in balloons and the manual. */
export async function writePartsTable(host: Host, path: string, items: readonly StepItem[]): Promise<void> {
  const rows = items.map((item) => Object.values(COLUMNS).map((cellOf) => cellOf(item) ?? ''));
  await writeCsv(host, path, [Object.keys(COLUMNS), ...rows]);
}
