import type { OptionTable } from '../core/options.js';

export type EncodingOptions = { readonly workers?: number };
export const ENCODING_OPTIONS = {} as OptionTable<EncodingOptions>;
