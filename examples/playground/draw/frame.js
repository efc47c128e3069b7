// All that one picture shows: the scene fills it in, and the renderer draws it.
import { Y, ZERO, between, distance, subtract, turnBetween, unit, vec } from '../math.js';
import { CUBE } from './mesh.js';

/** @import { Pose, Vec3 } from '../kingpin.js' */
/**
 * @typedef {object} Style
 * @property {Vec3} [scale]
 * @property {number[]} [tint] Linear red, green and blue.
 * @property {number[]} [lamps] Head, brake and reverse: 1 if lit.
 */

/** A position, a rotation, a scale, a tint and the lamps. */
export const INSTANCE_FLOATS = 16;

const UNSCALED = vec(1, 1, 1);
const WHITE = [1, 1, 1];
const UNLIT = [0, 0, 0];

export class Frame {
  /** @param {Pose} eye It looks along its -Z. */
  constructor(eye) {
    this.eye = eye;
    /** @type {Map<Float32Array, number[]>} The instances of each mesh. */
    this.solids = new Map();
    /** @type {Set<Float32Array>} Meshes that cast no shadow. */
    this.shadowless = new Set();
    /** @type {number[]} Unlit, see-through triangles: position, colour, cover, and u and v. */
    this.veils = [];
    /** Where the head lights that shine on the ground are; without a direction, they are off. */
    this.beam = { position: ZERO, direction: ZERO };
  }

  /**
   * A mesh must not change once it has been drawn.
   * @param {Float32Array} mesh
   * @param {Pose} pose
   * @param {Style} style
   */
  add(mesh, { position: p, rotation: q }, { scale = UNSCALED, tint = WHITE, lamps = UNLIT } = {}) {
    const instances = this.solids.get(mesh) ?? [];
    if (instances.length === 0) this.solids.set(mesh, instances);
    instances.push(p.x, p.y, p.z, q.x, q.y, q.z, q.w, scale.x, scale.y, scale.z,
      tint[0], tint[1], tint[2], lamps[0], lamps[1], lamps[2]);
  }

  /**
   * @param {Vec3} from
   * @param {Vec3} to
   * @param {number} half m: half its thickness.
   * @param {number[]} tint
   */
  rod(from, to, half, tint) {
    const rotation = turnBetween(Y, unit(subtract(to, from)));
    this.add(CUBE, { position: between(from, to, 0.5), rotation },
      { scale: vec(half, distance(from, to) / 2, half), tint });
  }

  /**
   * A see-through quad.
   * @param {Vec3[]} corners
   * @param {number[]} color Red, green and blue to add, and the share of what is behind to cover.
   * @param {boolean} round Whether it fades out towards its edge.
   */
  veil(corners, color, round) {
    const reach = round ? 1 : 0;
    for (const i of [0, 1, 2, 0, 2, 3]) {
      const { x, y, z } = corners[i];
      this.veils.push(x, y, z, ...color, i === 1 || i === 2 ? reach : -reach, i < 2 ? -reach : reach);
    }
  }
}
