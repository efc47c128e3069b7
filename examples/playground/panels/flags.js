// The collision-flags bench's panel: tick flags, send something down, and read which flag decided.
import * as kp from '../kingpin.js';
import { attempt, choice, element } from './page.js';

/** @import { Scene } from '../scene/scene.js' */

const PREFIX = 'COLLIDER_';

/** Their names, such as "block lines", by value. */
const FLAGS = new Map(Object.entries(kp)
  .filter(([name]) => name.startsWith(PREFIX) && name !== 'COLLIDER_DEFAULTS')
  .map(([name, bit]) => /** @type {const} */ (
    [Number(bit), name.slice(PREFIX.length).toLowerCase().replaceAll('_', ' ')]))
  .sort(([a], [b]) => a - b));

const PROBES = {
  Drop: kp.QUESTION_RIGID_BODY,
  Shoot: kp.QUESTION_PROJECTILE,
  Line: kp.QUESTION_LINE,
  Sweep: kp.QUESTION_SWEEP,
  'Player sweep': kp.QUESTION_PLAYER_SWEEP,
  'Actor sweep': kp.QUESTION_ACTOR_SWEEP,
  Path: kp.QUESTION_PATH,
};
const MODELS = ['None', 'Convex', 'Primitive'];
const MET = ['Passes', 'Meets the triangles (amber)', 'Meets the model (green)', 'Meets the cylinder (blue)'];

/**
 * The panel's content, with the flags of now.
 * @param {Scene} scene
 */
export function flagsPanel(scene) {
  const verdict = element('p', { id: 'verdict' }, 'Send something down on the collider.');
  /** @param {number} question */
  function probe(question) {
    const { meets, flag, reason, height } = scene.cast.bench.probe(question);
    const stop = height === null ? '' : `, and stops at ${Math.abs(height).toFixed(2)} m`;
    const decider = element('b', {}, FLAGS.get(flag) ?? '');
    verdict.replaceChildren(`${MET[meets]}${stop}. Decided by `, decider, `: ${reason}.`);
  }
  const boxes = [...FLAGS].map(([bit, name]) => {
    const box = element('input', { type: 'checkbox', checked: (scene.cast.bench.flags & bit) !== 0 });
    box.onchange = () => attempt(() => {
      const { bench } = scene.cast;
      bench.flags = box.checked ? bench.flags | bit : bench.flags & ~bit;
    });
    return element('label', {}, box, name);
  });
  const buttons = Object.entries(PROBES).map(([name, question]) =>
    element('button', { onclick: () => attempt(() => probe(question)) }, name));
  return [element('div', { className: 'ticks' }, ...boxes),
    choice('Simple model', MODELS, scene.cast.bench.model, (model) => scene.setBenchModel(model)),
    element('div', { className: 'buttons' }, ...buttons), verdict];
}
