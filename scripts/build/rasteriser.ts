// Compiles the rasteriser's AssemblyScript to WebAssembly, unless it is unchanged since the last build.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCES = join('src', 'render', 'raster', 'assembly');
// --debug only keeps the functions' names, for profiles and stack traces.
const FLAGS = ['-O3', '--debug', '--enable', 'simd', '--runtime', 'minimal', '--noAssert', '--use', 'abort='];

/**
 * The sources are kept as TypeScript that the linter accepts. AssemblyScript differs in two ways: it has no
 * `import type`, and it takes `@inline` as a decorator, where the sources end a function's comment with it.
 */
function toAssemblyScript(source: string): string {
  const withoutTypeImports = source.replace(/^import [^;]+;/gm, (line) => line.replace(/\btype /g, ''));
  return withoutTypeImports.replace(/@inline\s*\*\//g, '*/ @inline');
}

export async function buildRasteriser(assets: string): Promise<void> {
  const [target, stamp] = [join(assets, 'raster.wasm'), join(assets, 'raster.wasm.sha256')];
  const inputs = [fileURLToPath(import.meta.url), ...readdirSync(SOURCES).map((name) => join(SOURCES, name))];
  const hash = inputs.reduce((sum, path) => sum.update(readFileSync(path)), createHash('sha256')).digest('hex');
  if (existsSync(target) && existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return;

  const { main } = await import('assemblyscript/asc');
  const { error, stderr } = await main([join(SOURCES, 'index.ts'), '--outFile', target, ...FLAGS], {
    readFile(name, folder) {
      const path = resolve(folder, name);
      return existsSync(path) ? toAssemblyScript(readFileSync(path, 'utf8')) : null;
    },
  });
  if (error) throw new Error(`The rasteriser does not compile:\n${stderr.toString()}`);
  writeFileSync(stamp, hash);
}
