import type { Model } from '../../core/model.js';

/** A robot whose file gives no colours takes the palette. */
export const hasColors = ({ parts }: Model): boolean =>
  parts.some((part) =>
    part.shapes.some((shape) => !shape.hidden && (shape.color || (shape.type === 'mesh' && shape.mesh.colors))),
  );
