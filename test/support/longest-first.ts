import { BaseSequencer, type TestSpecification } from 'vitest/node';

/**
 * Either would run on alone if it started late. They also fill the cache with the imports and plans that
 * the other files use, which would otherwise be made twice at once.
 */
const LONGEST = ['cli/docs.test.ts', 'formats/models/cad.test.ts'];

export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification) => Number(LONGEST.some((name) => moduleId.endsWith(name)));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}
