import type { Model } from '../core/model.js';
import type { Plan } from './plan.js';

/** The text of an editable plan file. */
export function formatPlan(plan: Plan, _model: Model, _format: 'yaml' | 'json'): string {
  return JSON.stringify(plan);
}
