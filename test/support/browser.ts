import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, afterEach, expect } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

/** Keeps the browser off the network, and lets it draw WebGL without a graphics card. */
export const CHROMIUM_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing',
  '--disable-accelerated-2d-canvas',
];

export const chromiumPath =
  process.env.CHROMIUM_PATH ??
  NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );

/** For `describe.skipIf(noBrowser)`. Where CI is set the tests run anyway, and so fail. */
export const noBrowser = !chromiumPath && !process.env.CI;
const MISSING = 'there is no Chromium on the PATH, and CHROMIUM_PATH is not set';
if (noBrowser) console.warn(`Skipping the browser tests: ${MISSING}.`);

export function launchChromium(): Promise<Browser> {
  if (!chromiumPath) throw new Error(`Cannot run the browser tests: ${MISSING}.`);
  return chromium.launch({ executablePath: chromiumPath, args: CHROMIUM_FLAGS });
}

/**
 * One browser for a test file. Gives a function that opens a page. A test fails if any page logs an error or
 * throws while it runs. Pages are closed with the browser, unless a test closes them sooner.
 */
export function useBrowser() {
  let browser: Promise<Browser> | undefined;
  const errors: string[] = [];
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  afterAll(async () => (await browser)?.close());

  return async function openPage(url: string, options: BrowserContextOptions = {}, prepare?: (page: Page) => unknown) {
    browser ??= launchChromium();
    const page = await (await browser).newPage({
      viewport: { width: 800, height: 480 },
      reducedMotion: 'reduce',
      ...options,
    });
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await prepare?.(page);
    await page.goto(url);
    return page;
  };
}
