import { ring } from './ring.js';
import { lengthParameter, type Template } from './template.js';

export const washer: Template<'bore'> = {
  ...ring,
  name: 'washer',
  parameters: { bore: lengthParameter("the hole's diameter", ([, width]) => 0.525 * width) },
};
