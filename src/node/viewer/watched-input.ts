import { InputError, messageOf } from '../../core/errors.js';
import type { Host } from '../../core/host.js';
import type { InputOptions } from '../../core/input-options.js';
import type { Keys } from '../../core/keys.js';
import { parseOptions } from '../../core/options.js';
import { planPlayback } from '../../core/playback.js';
import type { Source } from '../../core/source.js';
import type { ServerMessage, ViewerDocument } from '../../core/viewer-messages.js';
import type { OutputOptions } from '../../export/output.js';
import { viewerDocument } from '../../export/web/document.js';
import { prepareFilm } from '../../look/film.js';
import { signalsShown } from '../../look/options.js';
import { findSignals, loadSignals } from '../../scene/load-signals.js';
import { finish, open } from '../jobs/load.js';
import { OUTPUT_OPTIONS } from '../jobs/render.js';
import { type Listeners, type Session, startSession } from '../session.js';
import { FileWatcher } from './watch-files.js';

export interface GivenInput {
  /** Its number in messages. */
  readonly input: number;
  readonly path: string;
  readonly name: string;
  readonly options: InputOptions & OutputOptions;
}

export interface InputListeners extends Listeners {
  readonly onMessage: (message: ServerMessage) => void;
}

/** One of the viewer's inputs, read again whenever a file that it uses changes. */
export class WatchedInput {
  private loaded: { source: Source; document: ViewerDocument } | undefined;
  private problem: string | undefined;
  private readonly watcher = new FileWatcher(() => this.reload());

  constructor(
    private readonly given: GivenInput,
    private readonly listeners: InputListeners,
  ) {}

  /** Reads the input for the first time, and throws if it will not do. */
  async start(): Promise<void> {
    await this.load();
    this.watcher.start();
  }

  stop(): void {
    this.watcher.stop();
  }

  greeting(): ServerMessage[] {
    const { loaded, problem } = this;
    const { input } = this.given;
    return [
      ...(loaded ? [{ type: 'document', input, document: loaded.document } as const] : []),
      ...(problem ? [{ type: 'error', input, message: problem } as const] : []),
    ];
  }

  async signals(names: readonly string[]): Promise<Keys[]> {
    if (!this.loaded) throw new InputError('the input is still being read');
    const { signals } = await loadSignals(this.loaded.source, names);
    return names.map((name) => {
      const keys = signals.find((signal) => signal.name === name)?.keys;
      if (!keys) throw new InputError(`there is no signal "${name}"`);
      return keys;
    });
  }

  private async reload(): Promise<void> {
    try {
      await this.load();
    } catch (error) {
      this.problem = messageOf(error);
      this.listeners.onMessage({ type: 'error', input: this.given.input, message: this.problem });
    }
  }

  private async load(): Promise<void> {
    const used = new Set<string>();
    const session = this.watchingSession(used);
    const source = await open(this.given.path, session);
    const options = { ...parseOptions(OUTPUT_OPTIONS, source.outputOptions ?? {}), ...this.given.options };
    const signals = findSignals(source.animation, [...(options.signal ?? []), ...signalsShown(options)]);
    const animation = await finish(source, signals, session);
    const runs = [{ label: animation.model.name, animation }];
    const playback = planPlayback(animation, options);
    // The page prepares its own film; this one finds options that do not fit the input.
    prepareFilm({ runs, playback, options, still: true }, () => undefined);

    this.watcher.keepOnly(used);
    this.loaded = { source, document: { ...viewerDocument(runs, playback, options), name: this.given.name } };
    this.problem = undefined;
    this.listeners.onMessage({ type: 'document', input: this.given.input, document: this.loaded.document });
  }

  /** Files are watched from the moment they are read, so that an edit during a long import is not missed. */
  private watchingSession(used: Set<string>): Session {
    const { onWarning, onProgress, onMessage } = this.listeners;
    let shown = '';
    const session = startSession(this.given.options, {
      onWarning,
      onProgress: (stage, fraction) => {
        onProgress?.(stage, fraction);
        const progress = `${stage} ${fraction?.toFixed(2)}`;
        if (progress !== shown) onMessage({ type: 'progress', input: this.given.input, stage, fraction });
        shown = progress;
      },
    });
    const watch = (path: string): string => {
      used.add(session.host.resolve(path));
      this.watcher.add(session.host.resolve(path));
      return path;
    };
    watch(this.given.path);
    const host: Host = {
      ...session.host,
      read: (path, range) => session.host.read(watch(path), range),
      importModule: (path) => session.host.importModule(watch(path)),
      async stat(path) {
        const info = await session.host.stat(path);
        // A file that was looked for in vain may yet be put there.
        if (!info) watch(path);
        return info;
      },
    };
    return { ...session, host };
  }
}
