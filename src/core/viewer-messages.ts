import type { Animation } from './animation.js';
import type { Keys } from './keys.js';
import type { Playback } from './playback.js';
import type { Continuation } from './splice.js';

/** One input, as the viewer gets it from its server or finds it in its page. */
export interface ViewerDocument {
  readonly name: string;
  /** Several only where runs are compared. */
  readonly runs: readonly { readonly label: string; readonly animation: Animation }[];
  readonly playback: Playback;
  /** The look options that it opens with, by their API names. */
  readonly options: Readonly<Record<string, unknown>>;
}

/** The id of the element that holds an exported page's document: packed, deflated, and in base 64. */
export const EMBEDDED_DOCUMENT_ID = 'animation';

/** What the server sends unasked. `input` counts the open inputs from 0. */
export type ServerMessage =
  | { readonly type: 'progress'; readonly input: number; readonly stage: string; readonly fraction?: number }
  | { readonly type: 'document'; readonly input: number; readonly document: ViewerDocument }
  | { readonly type: 'continuation'; readonly input: number; readonly continuation: Continuation }
  /** The last good document still holds. */
  | { readonly type: 'error'; readonly input: number; readonly message: string };

/** What the viewer may ask about an input, and what it gets back. */
export interface ViewerRequests {
  signals(names: readonly string[]): Keys[];
}

export interface ViewerRequest<Name extends keyof ViewerRequests = keyof ViewerRequests> {
  readonly input: number;
  readonly name: Name;
  readonly argument: Parameters<ViewerRequests[Name]>[0];
}

export type ViewerReply<T = unknown> = { readonly value: T } | { readonly error: string };

/** In the server's stream, each packed message follows its length, which takes this many bytes, the lowest first. */
export const MESSAGE_LENGTH_BYTES = 4;
