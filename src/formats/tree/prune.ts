import { type Mesh, triangleCount } from '../../core/mesh.js';
import { cross, length, pointAt, subtract } from '../../core/vectors.js';
import type { LimitCheck } from '../limits.js';
import type { TreeNode } from './tree.js';

/** A triangle is flat if its height is below this share of its sides, which is the rounding of single precision. */
const FLAT = 1e-6;

interface Pruned {
  readonly nodes: readonly TreeNode[];
  readonly parts: number;
  readonly triangles: number;
}

/**
 * Drops the branches that hold no surface, and checks what the tree will come to once each copy is counted.
 * Shared branches are visited once, so a small file that doubles itself at each level is refused at once.
 */
export function pruneTree(roots: readonly TreeNode[], check: LimitCheck): readonly TreeNode[] {
  const seen = new Map<readonly TreeNode[], Pruned>();

  function prune(siblings: readonly TreeNode[], depth: number): Pruned {
    check('NESTING', depth);
    const known = seen.get(siblings);
    if (known) return known;
    const result = { nodes: [] as TreeNode[], parts: 0, triangles: 0 };
    for (const node of siblings) {
      const shapes = node.shapes.filter((body) => hasArea(body.mesh));
      const inner = prune(node.children, depth + 1);
      if (shapes.length + inner.nodes.length === 0) continue;
      result.nodes.push({ ...node, shapes, children: inner.nodes });
      result.parts += inner.parts + 1;
      result.triangles += shapes.reduce((sum, body) => sum + triangleCount(body.mesh), inner.triangles);
    }
    check('PARTS', result.parts);
    check('TRIANGLES', result.triangles);
    seen.set(siblings, result);
    return result;
  }

  return prune(roots, 0).nodes;
}

function hasArea({ positions, indices }: Mesh): boolean {
  for (let i = 0; i < indices.length; i += 3) {
    const [u, v] = [1, 2].map((k) => subtract(pointAt(positions, indices[i + k]), pointAt(positions, indices[i])));
    if (!(length(cross(u, v)) <= FLAT * Math.max(length(u), length(v)) ** 2)) return true;
  }
  return false;
}
