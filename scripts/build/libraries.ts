import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BuildOptions } from 'esbuild';

/** Built into dist/ without what we do not use. Loaded whole, each would add a tenth of a second to every thread. */
const BUNDLED = ['three', 'three-mesh-bvh', 'mediabunny'];
const IN_VIEWER = ['preact', '@preact/signals', '@preact/signals-core', 'uplot'];

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as { dependencies: Record<string, string> };

export const LIBRARY_OPTIONS: BuildOptions = {
  external: Object.keys(dependencies),
  // Its own bundle cannot be trimmed as far.
  plugins: [
    {
      name: 'three from source',
      setup: (build) =>
        build.onResolve({ filter: /^three$/ }, ({ kind }) =>
          build.resolve('three/src/Three.js', { kind, resolveDir: '.' }),
        ),
    },
    // Its MP4 writer reserves 4 GB of addresses for subtitles, which under `ulimit -v` leaves too few for drawing.
    {
      name: 'mediabunny without resizable buffers',
      setup: (build) =>
        build.onLoad({ filter: /mediabunny.*[\\/]target\.js$/ }, ({ path }) => ({
          contents: readFileSync(path, 'utf8').replace("'resize' in new ArrayBuffer(0)", 'false'),
        })),
    },
  ],
};

export function writeLicences(path: string): void {
  const licenceOf = (name: string): string => readFileSync(join('node_modules', name, 'LICENSE'), 'utf8');
  writeFileSync(path, [...BUNDLED, ...IN_VIEWER].map((name) => `# ${name}\n\n${licenceOf(name)}`).join('\n\n'));
}
