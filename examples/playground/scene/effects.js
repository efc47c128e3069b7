// Skid marks, tire smoke and exhaust flames. Marks and smoke carry their time, so they rewind too.
import { X, Y, Z, add, clamp, cross, distance, rotate, subtract, toWorld, unit, upTo } from '../math.js';

/** @import * as kp from '../kingpin.js' */
/** @import { Frame } from '../draw/frame.js' */

const MARKING_SPEED = 2.5; // m/s of sliding
const SMOKING_SPEED = 7; // m/s of sliding
const MARK_LENGTH = 0.3; // m at least
const LONGEST_MARK = 4; // m: a longer one is a jump or a teleport.
const MARK_LIFT = 0.02; // m
const MARK_HALF_WIDTH = 0.11; // m
const MOST_MARKS = 2500;
const SMOKE_LIFE = 1.3; // s
const SMOKE_INTERVAL = 0.04; // s
const FLAME_LENGTH = 1.3; // m
const FLAME_PUFFS = 14;

/** @type {(frame: Frame, center: kp.Vec3, radius: number, color: number[]) => void} */
function drawPuff(frame, center, radius, color) {
  const [right, up] = [X, Y].map((axis) => rotate(frame.eye.rotation, axis));
  frame.veil([[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, y]) =>
    add(add(center, right, x * radius), up, y * radius)), color, true);
}

/** @type {(frame: Frame, cues: kp.CuesState, time: number) => void} */
export function drawFlames(frame, cues, time) {
  if (!cues.flames) return;
  cues.pipes.slice(0, cues.pipe_count).forEach((pipe, side) => {
    const length = FLAME_LENGTH * (0.85 + 0.15 * Math.sin(90 * time + 2 * side));
    for (const i of upTo(FLAME_PUFFS)) {
      const share = i / FLAME_PUFFS;
      const center = toWorld(pipe, add(Z, Z, share * length - 0.95));
      const color = i < 2 ? [0.3, 0.45, 1, 0.3] : [0.9, 0.6 - 0.55 * share, 0.1, 0.45];
      drawPuff(frame, center, 0.1 + 0.16 * Math.sin(Math.PI * share ** 0.7), color);
    }
  });
}

export class TireTraces {
  /** @param {(material: number) => boolean} takesMarks */
  constructor(takesMarks) {
    this.takesMarks = takesMarks;
    /** @type {{time: number, corners: kp.Vec3[], darkness: number}[]} */
    this.marks = [];
    /** @type {{time: number, point: kp.Vec3}[]} */
    this.smoke = [];
    /** @type {(kp.Vec3 | null)[]} Where each wheel's mark ends. */
    this.ends = [];
  }

  /** @type {(time: number, wheels: kp.WheelState[]) => void} */
  record(time, wheels) {
    const smokes = time - (this.smoke.at(-1)?.time ?? 0) > SMOKE_INTERVAL;
    this.ends = wheels.map((wheel, i) => {
      if (!wheel.grounded || wheel.sliding_speed < MARKING_SPEED) return null;
      if (!this.takesMarks(wheel.ground_material)) return null;
      const point = add(wheel.ground_point, wheel.ground_normal, MARK_LIFT);
      if (smokes && wheel.sliding_speed > SMOKING_SPEED) this.smoke.push({ time, point });
      const end = this.ends[i];
      if (!end || distance(end, point) > LONGEST_MARK) return point;
      if (distance(end, point) < MARK_LENGTH) return end;
      const across = unit(cross(wheel.ground_normal, subtract(point, end)));
      const edges = (/** @type {kp.Vec3} */ p) => [1, -1].map((side) => add(p, across, side * MARK_HALF_WIDTH));
      const darkness = clamp(0.2 + wheel.sliding_speed / 20, 0, 0.65);
      this.marks.push({ time, corners: [...edges(end), ...edges(point).reverse()], darkness });
      return point;
    });
    this.marks.splice(0, this.marks.length - MOST_MARKS);
    this.smoke = this.smoke.filter((puff) => time - puff.time < SMOKE_LIFE);
  }

  /** @param {number} time */
  rewindTo(time) {
    this.marks = this.marks.filter((mark) => mark.time <= time);
    this.smoke = this.smoke.filter((puff) => puff.time <= time);
    this.ends = [];
  }

  /** @type {(frame: Frame, time: number) => void} */
  draw(frame, time) {
    for (const { corners, darkness } of this.marks) frame.veil(corners, [0, 0, 0, darkness], false);
    for (const puff of this.smoke) {
      const age = (time - puff.time) / SMOKE_LIFE;
      const cover = 0.22 * (1 - age) ** 2;
      drawPuff(frame, add(puff.point, Y, 0.3 + age), 0.35 + age, [0.9 * cover, 0.9 * cover, 0.9 * cover, cover]);
    }
  }
}
