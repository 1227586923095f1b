import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Vec2 } from '../../core/vectors.js';

/** An element's width and height in whole pixels, kept up to date. */
export function useSize(element: RefObject<HTMLElement | null>): Vec2 {
  const [size, setSize] = useState<Vec2>([0, 0]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => setSize([target.clientWidth, target.clientHeight]));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
