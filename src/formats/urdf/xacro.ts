import { fileName, stemOf } from '../../core/paths.js';
import { errorAt, type XmlNode } from '../xml.js';

function xacroAdvice(path: string): string {
  const target = `${stemOf(path).replace(/\.urdf$/i, '')}${/\.urdf$/i.test(path) ? '-expanded' : ''}.urdf`;
  return `Expand it first: xacro ${fileName(path)} > ${target} (ROS has the command; so has "pip install xacro").`;
}

/** Refuses a file that still holds macros. */
export function refuseXacro(node: XmlNode): void {
  const hasExpression = Object.values(node.attributes).some((value) => /\$\{|\$\((?:arg|eval) /.test(value ?? ''));
  if (node.name.startsWith('xacro:') || hasExpression) {
    throw errorAt(node, 'this is a xacro template, not yet a URDF', xacroAdvice(node.file));
  }
  for (const child of node.children) if (child.name !== 'gazebo' && child.name !== 'ros2_control') refuseXacro(child);
}
