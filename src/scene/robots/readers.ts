import type { InputFile, Reader } from '../../core/source.js';
import { rootElementName } from '../../formats/xml.js';

const mayBe = (file: InputFile, root: string): boolean =>
  file.extension !== '.xml' || rootElementName(file.head) === root;

export const ROBOT_READERS: readonly Reader[] = [
  {
    name: 'URDF',
    extensions: ['.urdf', '.xacro', '.xml'],
    accepts: (file) => mayBe(file, 'robot'),
    read: async (file, context) => (await import('./read-robot.js')).readRobot(file.path, context),
  },
  {
    name: 'MJCF',
    extensions: ['.xml', '.mjcf'],
    takes: ['until'],
    accepts: (file) => mayBe(file, 'mujoco'),
    read: async (file, context) => (await import('./read-mujoco.js')).readMujoco(file.path, context),
  },
];
