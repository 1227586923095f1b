/** Follows the pointer that made `press` until it is lifted, or the drag is cancelled. */
export function trackDrag(
  press: PointerEvent,
  onMove: (event: PointerEvent) => void,
  onEnd: (completed: boolean) => void,
): void {
  const done = new AbortController();
  const listen = (type: 'pointermove' | 'pointerup' | 'pointercancel', handle: (event: PointerEvent) => void): void =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && handle(event), { signal: done.signal });
  press.stopPropagation();
  listen('pointermove', onMove);
  for (const type of ['pointerup', 'pointercancel'] as const) {
    listen(type, () => {
      done.abort();
      onEnd(type === 'pointerup');
    });
  }
}
