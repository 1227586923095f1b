import { createCanvas, ImageData } from '@napi-rs/canvas';

export function encodePng(rgba: Uint8Array, width: number, height: number): Promise<Uint8Array> {
  const canvas = createCanvas(width, height);
  canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(rgba), width, height), 0, 0);
  return canvas.encode('png');
}
