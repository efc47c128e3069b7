// A node-and-beam vehicle from a truck file, drawn as its beams, coloured by their stress.
import { rgb } from '../draw/mesh.js';
import * as kp from '../kingpin.js';
import { ZERO, add, clamp, compose, rotate, toWorld, vec } from '../math.js';
import { fitForPlayer } from './fitted.js';
import { facingAhead } from './rigid.js';

/** @import { Frame } from '../draw/frame.js' */

const BEAM_HALF = 0.016; // m
const SLACK = rgb(0xb4b4ac);
const PULLED = rgb(0x1560ff);
const PUSHED = rgb(0xff2a12);
const DROP_HEIGHT = 0.05; // m

/**
 * Blue when pulled and red when pushed. The root makes working loads show, which are a few
 * hundredths of the strength.
 * @type {(tension: number, stress: number) => number[]}
 */
export function stressColor(tension, stress) {
  const share = clamp(7 * Math.sqrt(stress), 0, 1);
  return SLACK.map((slack, i) => slack + share * ((tension > 0 ? PULLED : PUSHED)[i] - slack));
}

export class Truck {
  /**
   * @param {number} world
   * @param {number} truck What kp.truckRead() gave.
   * @param {string} name
   * @param {kp.Pose} place
   */
  constructor(world, truck, name, place) {
    const model = kp.truckGetModel(truck);
    const counts = kp.softModelGetCounts(model);
    /** @type {kp.NodeDef[]} */
    const nodes = new Array(counts.nodes).fill({});
    kp.softModelGetNodes(model, 0, nodes.length, nodes, kp.sizeOf('NodeDef'));
    /** @type {kp.BeamDef[]} */
    this.beams = new Array(counts.beams).fill({});
    kp.softModelGetBeams(model, 0, counts.beams, this.beams, kp.sizeOf('BeamDef'));

    this.ahead = facingAhead(kp.softModelGetDef(model));
    const points = nodes.map(({ position }) => rotate(this.ahead, position));
    const [low, high] = [Math.min, Math.max].map((pick) =>
      points.reduce((a, b) => vec(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z))));
    /** From the model's origin to the ground under its middle. */
    this.foot = vec((low.x + high.x) / 2, low.y - DROP_HEIGHT, (low.z + high.z) / 2);
    this.length = high.z - low.z;
    this.seat = vec(this.foot.x, high.y + 0.3, this.foot.z + 0.2 * this.length);

    this.world = world;
    this.name = name;
    this.softbody = kp.truckSpawn(world, truck, { pose: this.standingPose(place) });
    const { body, vehicle } = kp.softbodyGetState(world, this.softbody);
    this.body = body;
    this.vehicle = vehicle;
    this.drives = this.vehicle !== 0 && kp.truckGetInfo(truck).drives === 1;
    this.nodes = new Float64Array(3 * counts.nodes);
    this.states = new DataView(new ArrayBuffer(counts.beams * kp.sizeOf('BeamState')));
    if (this.drives) fitForPlayer(world, vehicle);
  }

  /** @param {kp.Pose} place */
  standingPose(place) {
    return { position: toWorld(place, add(ZERO, this.foot, -1)), rotation: compose(place.rotation, this.ahead) };
  }

  pose() {
    return kp.softbodyGetState(this.world, this.softbody).pose;
  }

  /** @param {kp.Pose} place */
  moveTo(place) {
    const def = kp.softbodyGetDef(this.world, this.softbody);
    kp.softbodySetDef(this.world, this.softbody,
      { ...def, pose: this.standingPose(place), linear_velocity: ZERO, angular_velocity: ZERO });
  }

  /** @param {kp.Pose} place The ground under it. */
  setUpright(place) {
    this.moveTo(place);
  }

  /** @param {kp.Pose} place The ground under it. */
  repair(place) {
    kp.softbodyRepair(this.world, this.softbody, this.standingPose(place));
  }

  /** Lets go with its hooks, or if they hold nothing, takes what is in reach. */
  toggleHooks() {
    const count = [0];
    kp.softbodyUncouple(this.world, this.softbody, kp.COUPLER_HOOK, kp.ALL_GROUPS, count);
    if (count[0] > 0) return 'Unhooked.';
    kp.softbodyCouple(this.world, this.softbody, kp.COUPLER_HOOK, kp.ALL_GROUPS, count);
    return count[0] > 0 ? 'Hooked.' : 'Nothing is in reach of a hook.';
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { world, softbody, nodes, states } = this;
    const stride = kp.sizeOf('BeamState');
    kp.softbodyGetNodes(world, softbody, 0, nodes.length / 3, nodes, null);
    kp.softbodyGetBeamStates(world, softbody, 0, this.beams.length, states, stride);
    const [broken, tension, stress] = ['broken', 'tension', 'stress'].map((f) => kp.offsetOf('BeamState', f));
    const node = (/** @type {number} */ i) => vec(nodes[3 * i], nodes[3 * i + 1], nodes[3 * i + 2]);
    this.beams.forEach((beam, i) => {
      const at = i * stride;
      if (states.getUint32(at + broken, true)) return;
      const color = stressColor(states.getFloat32(at + tension, true), states.getFloat32(at + stress, true));
      const half = beam.flags & kp.BEAM_INVISIBLE ? BEAM_HALF / 2 : BEAM_HALF;
      frame.rod(node(beam.node_a), node(beam.node_b), half, color);
    });
  }
}
