import { build } from 'esbuild';

/** Bundles the viewer into viewer.js and viewer.css, which go whole into every page. */
export async function buildViewer(assets: string): Promise<void> {
  await build({
    entryPoints: [
      { in: 'src/viewer/main.tsx', out: 'viewer' },
      { in: 'src/viewer/styles/index.css', out: 'viewer' },
    ],
    outdir: assets,
    bundle: true,
    minify: true,
    format: 'iife',
    target: ['chrome114', 'firefox125', 'safari17'],
    logLevel: 'warning',
  });
}
