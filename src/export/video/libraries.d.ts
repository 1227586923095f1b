declare module 'gifenc/dist/gifenc.js' {
  interface FrameOptions {
    palette?: readonly (readonly number[])[];
    /** In milliseconds. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  interface Encoder {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array;
    readonly stream: { reset(): void };
  }

  const gifenc: {
    GIFEncoder(): Encoder;
    /** Reads the whole of the array's buffer. */
    quantize(rgba: Uint8Array, mostColors: number): number[][];
  };
  export default gifenc;
}

declare module '@napi-rs/webcodecs/polyfill';
