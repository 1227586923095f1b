import { dynamicsSection } from '../../dynamics/section.js';
import { camerasSection } from './cameras.js';
import { explosionsSection } from './explosions.js';
import { lightsSection } from './lights.js';
import { marksSection } from './marks.js';
import { parametersSection } from './parameters.js';
import { partsSection } from './parts.js';
import { rebuildSection } from './rebuild.js';
import { variablesSection } from './variables.js';

/** In the order in which they compile. A simulation whose results parts or variables may use goes before those. */
export const SECTIONS = [
  parametersSection,
  variablesSection,
  dynamicsSection,
  partsSection,
  rebuildSection,
  explosionsSection,
  marksSection,
  camerasSection,
  lightsSection,
] as const;
