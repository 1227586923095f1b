import type { ListedPart } from '../../core/animation.js';
import type { Host } from '../../core/host.js';
import { writeCsv } from './csv.js';

/** A row for each kind of part, numbered as in balloons and the manual. */
export async function writePartsTable(host: Host, path: string, list: readonly ListedPart[]): Promise<void> {
  const rows = list.map(({ name, quantity, unit, parts }, i) => [i + 1, name, quantity, unit ?? '', parts.join('; ')]);
  await writeCsv(host, path, [['number', 'name', 'quantity', 'unit', 'ids'], ...rows]);
}
