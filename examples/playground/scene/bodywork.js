// What a rigid vehicle looks like. A car of two boxes gets bodywork that is cut to fit them, with
// doors, a hood and bumpers; any other is drawn as the shapes that it has.
import { CHROME, DARK, Finish, MeshBuilder, PAINT, STEEL, boxCorners, surface } from '../draw/mesh.js';
import * as kp from '../kingpin.js';
import { X, Y, Z, ZERO, add, between, distance, ease, turn, upTo, vec } from '../math.js';

/**
 * A piece that can swing and fall. Its box is what collides.
 * @typedef {{mesh: Float32Array, center: kp.Vec3, half: kp.Vec3, def: Partial<kp.PartDef>}} Panel
 */
/**
 * @typedef {object} Bodywork
 * @property {Float32Array} shell
 * @property {Panel[]} panels
 * @property {Float32Array | null} engine One that is out in the open, and shakes.
 * @property {kp.Vec3} seat The driver's eye.
 * @property {number} length m
 */

const CRUMPLE_CELL = 0.22; // m
const PANEL_HALF = 0.02; // m: half the thickness of a panel's box
const PANEL_GAP = 0.01; // m from the body's box, so that a panel falls outside it
const GLASS = surface(0x18242f, Finish.GLOSS);
const HEAD_LAMP = surface(0xe8e2c8, Finish.HEAD_LAMP);
const BRAKE_LAMP = surface(0x7a0d0a, Finish.BRAKE_LAMP);
const REVERSE_LAMP = surface(0x9a9a9a, Finish.REVERSE_LAMP);
const SIDES = [1, -1];

// Panels come loose sooner than real ones, which shows more of what they can do.
const BUMPER = { mass: 10, swing_dent: 0.06, detach_mean_dent: 0.15, shake_off_angle: 8 };
const DOOR = { mass: 20, swing_dent: 0.03, shake_off_angle: 20 };
const HOOD = {
  mass: 15, swing_dent: 0.05, shake_off_angle: 20, bump_response: 1, overrides: kp.OVERRIDE_BUMP_RESPONSE,
};

/** @type {(mesh: MeshBuilder, x: number, y: number, z: number) => void} */
function addTailLamps(mesh, x, y, z) {
  for (const side of SIDES) {
    mesh.box(vec(side * (x - 0.16), y, z), vec(0.13, 0.05, 0.03), BRAKE_LAMP);
    mesh.box(vec(side * (x - 0.36), y, z), vec(0.05, 0.05, 0.03), REVERSE_LAMP);
  }
}

/** Cuts the bodywork of a car from its body's box and its cabin's. */
class Coachbuilder {
  /**
   * @param {kp.ShapeDef[]} boxes
   * @param {kp.WheelDef[]} wheels
   * @param {boolean} open Whether it is a hot rod, with its wheels and engine in the open.
   * @param {number} cell
   */
  constructor([body, cabin], wheels, open, cell) {
    this.wheels = wheels;
    this.open = open;
    this.cell = cell;
    this.cabin = cabin;
    this.half = body.half_extents;
    this.low = add(body.position, body.half_extents, -1);
    this.high = add(body.position, body.half_extents);
    this.screen = cabin.position.z + cabin.half_extents.z;
    const ends = wheels.map(({ position, radius }) => [position.z - radius, position.z + radius]);
    const clear = (/** @type {number} */ z) => ends.every(([from, to]) => z < from - 0.1 || z > to + 0.1);
    const count = Math.ceil((2 * this.half.z) / Math.min(cell / 2, 0.7));
    this.stations = upTo(count + 1).map((i) => this.low.z + (2 * this.half.z * i) / count);
    const door = this.stations.filter((z) => z < this.screen && z > this.screen - 1.2 && clear(z));
    this.door = door.filter((z) => this.stations.every((s) => s < z || s > door[door.length - 1] || clear(s)));
    this.shell = new MeshBuilder(cell);
    this.skins = upTo(3).map(() => new MeshBuilder(cell)); // Left door, right door and hood.
  }

  /**
   * The outline at `z`, from the middle of the floor up the left side to the middle of the top.
   * @param {number} z
   */
  section(z) {
    const { low, high, half, open } = this;
    const nose = ease(z, open ? this.screen - 0.2 : high.z - 0.7, high.z + 0.2);
    const tail = ease(z, low.z + 0.7, low.z - 0.3);
    const x = half.x * (1 - (open ? 0.5 : 0.1) * nose - 0.1 * tail);
    const top = high.y - half.y * ((open ? 0.15 : 0.45) * nose + (open ? 0.7 : 0.2) * tail);
    const arches = this.wheels.filter((wheel) => Math.abs(wheel.position.x) - wheel.width / 2 < x)
      .map(({ position, radius }) => radius + Math.sqrt((1.18 * radius) ** 2 - (z - position.z) ** 2))
      .filter((y) => y > 0);
    const sill = Math.min(Math.max(low.y, ...arches), top - 0.1);
    return [vec(0, low.y, z), vec(x * 0.65, low.y, z), vec(x * 0.65, sill, z), vec(x, sill, z),
      vec(x, top - 0.08, z), vec(x - 0.1, top - 0.01, z), vec(0, top + 0.02, z)];
  }

  /**
   * The skin that strip `i` of the outline belongs to between two stations, if any.
   * @type {(i: number, side: number, from: number, to: number) => MeshBuilder | undefined}
   */
  skinAt(i, side, from, to) {
    if (i === 3 && this.door.includes(from) && this.door.includes(to)) return this.skins[side > 0 ? 0 : 1];
    return i === 5 && this.hasHood() && from > this.screen && to < this.high.z - 0.05 ? this.skins[2] : undefined;
  }

  hasHood() {
    return !this.open && this.high.z - this.screen > 0.7;
  }

  addBody() {
    const sections = this.stations.map((z) => this.section(z));
    for (const side of SIDES) {
      const mirrored = (/** @type {kp.Vec3[]} */ corners) =>
        (side > 0 ? corners : corners.map((p) => vec(-p.x, p.y, p.z)).reverse());
      sections.slice(1).forEach((front, station) => upTo(front.length - 1).forEach((i) => {
        const rear = sections[station];
        const corners = mirrored([rear[i], rear[i + 1], front[i + 1], front[i]]);
        const skin = this.skinAt(i, side, rear[0].z, front[0].z);
        skin?.quad(corners, PAINT).quad([...corners].reverse(), STEEL);
        const inward = skin ? vec(i === 3 ? -side : 0, i === 3 ? 0 : -1, 0) : ZERO;
        this.shell.quad(corners.map((p) => add(p, inward, 0.03)), i < 3 || skin ? DARK : PAINT);
      }));
      for (const end of [sections[0], [...sections[sections.length - 1]].reverse()]) {
        const onAxis = end.map((p) => ({ ...p, x: 0 }));
        for (const i of upTo(end.length - 1)) {
          this.shell.quad(mirrored([onAxis[i], onAxis[i + 1], end[i + 1], end[i]]), PAINT);
        }
      }
    }
  }

  addCabin() {
    const { position, half_extents: half } = this.cabin;
    const corners = boxCorners(position, half);
    const tall = half.y > 0.8;
    const glassHeight = Math.min(2 * half.y, 1);
    const rake = half.y < 0.3 && !this.open ? 0.9 : 0.25;
    const foot = corners.slice(0, 4).map((p) => add(p, Y, -0.04));
    const roof = corners.slice(4).map((p, i) => add(p, vec(i < 2 ? 0.1 : -0.1, 0,
      glassHeight * rake * (i === 1 || i === 2 ? -1 : 0.6))));
    const ring = (/** @type {number} */ share) => foot.map((p, i) => between(p, roof[i], share));
    const [belt, eaves] = [ring(tall ? 0.52 : half.y > 0.4 ? 0.35 : 0.14), ring(0.9)];
    this.shell.walls(foot, belt, PAINT).walls(belt, eaves, GLASS).walls(eaves, roof, PAINT).quad(roof, PAINT);
    const pillars = [...belt.map((p, i) => [p, eaves[i]]),
      ...[0, 2].map((i) => [belt, eaves].map((r) => between(r[i], r[i + 1], i ? 0.55 : 0.45)))];
    for (const [from, to] of pillars) {
      const post = vec(0.028, 0, 0.04);
      this.shell.block([...boxCorners(from, post).slice(4), ...boxCorners(to, post).slice(4)], PAINT);
    }
    return vec(0.4 * half.x, (belt[0].y + 2 * eaves[0].y) / 3, eaves[1].z - 0.3);
  }

  addLamps() {
    const nose = this.section(this.high.z)[4];
    const tail = this.section(this.low.z)[4];
    const middle = (nose.y + this.low.y) / 2 + 0.03;
    this.shell.box(vec(0, middle, nose.z), vec(nose.x * 0.6, (nose.y - this.low.y) * 0.35, 0.02),
      this.open ? CHROME : DARK);
    for (const side of SIDES) {
      const x = side * (this.open ? nose.x + 0.12 : nose.x - 0.17);
      this.shell.drum(vec(x, nose.y - 0.06, nose.z - 0.03), 0.11, 0.07, CHROME, HEAD_LAMP);
    }
    addTailLamps(this.shell, tail.x, tail.y - 0.02, tail.z);
  }

  /** @returns {Panel[]} */
  panels() {
    const { low, high, door } = this;
    /** @type {Panel[]} */
    const panels = [];
    const upright = turn(X, -Math.PI / 2);
    for (const [end, z] of [[1, high.z], [-1, low.z]]) {
      const center = vec(0, low.y + 0.06, z + (0.05 + PANEL_GAP) * end);
      const half = vec(Math.max(this.section(z)[4].x, 0.8 * high.x), 0.05, 0.05);
      const mesh = new MeshBuilder(this.cell).box(center, half, CHROME).build();
      const pin = { pin_position: { ...center, x: end * half.x }, open_angle: 0.6 * end };
      panels.push({ mesh, center, half, def: { ...pin, ...BUMPER } });
    }
    for (const [i, side] of door.length > 3 ? SIDES.entries() : []) {
      const [rear, front] = [door[0], door[door.length - 1]];
      const center = vec(side * (high.x + PANEL_HALF + PANEL_GAP), (low.y + high.y) / 2, (rear + front) / 2);
      const half = vec(PANEL_HALF, this.half.y - 0.04, (front - rear) / 2);
      const pin = { pin_position: { ...center, z: front }, pin_rotation: upright, open_angle: -1.2 * side };
      panels.push({ mesh: this.skins[i].build(), center, half, def: { ...pin, ...DOOR } });
    }
    if (this.hasHood()) {
      const center = vec(0, high.y + PANEL_HALF + PANEL_GAP, (this.screen + high.z) / 2);
      const half = vec(high.x - 0.12, PANEL_HALF, (high.z - this.screen) / 2 - 0.05);
      const pin = { pin_position: { ...center, z: this.screen }, pin_rotation: turn(Y, -Math.PI / 2) };
      panels.push({ mesh: this.skins[2].build(), center, half, def: { ...pin, ...HOOD } });
    }
    return panels;
  }

  engine() {
    const center = vec(0, this.high.y, (this.screen + this.high.z) / 2);
    const mesh = new MeshBuilder(this.cell).box(center, vec(0.24, 0.08, 0.42), STEEL);
    mesh.box(add(center, Y, 0.13), vec(0.13, 0.06, 0.26), CHROME);
    for (const side of SIDES) {
      mesh.drum(add(center, vec(0.27 * side, 0.04, 0)), 0.07, 0.4, CHROME);
      mesh.drum(add(center, vec(0.07 * side, 0.25, 0.05)), 0.07, 0.2, CHROME, BRAKE_LAMP);
    }
    return mesh.build();
  }
}

/**
 * @param {kp.ShapeDef[]} boxes
 * @param {kp.WheelDef[]} wheels
 * @param {kp.Vec3[]} pipes A car with exhaust pipes is drawn as a hot rod.
 * @returns {Bodywork}
 */
export function carBodywork(boxes, wheels, pipes, cell = CRUMPLE_CELL) {
  const builder = new Coachbuilder(boxes, wheels, pipes.length > 0, cell);
  builder.addBody();
  builder.addLamps();
  const seat = builder.addCabin();
  for (const pipe of pipes) builder.shell.drum(add(pipe, Z, 0.2), 0.06, 0.24, CHROME);
  const engine = builder.open ? builder.engine() : null;
  return { shell: builder.shell.build(), panels: builder.panels(), engine, seat, length: 2 * builder.half.z };
}

/**
 * @param {kp.DrawTriangle[]} faces Of its solid shapes, from the debug drawing.
 * @param {kp.ShapeDef[]} shapes
 * @param {boolean} lamps Whether its first shape is a box with its back to -Z.
 * @returns {Bodywork}
 */
export function plainBodywork(faces, shapes, lamps) {
  const mesh = new MeshBuilder();
  const corners = faces.flatMap((face) => face.points);
  const reach = corners.reduce((most, point) => Math.max(most, distance(point, ZERO)), 0.5);
  const top = corners.reduce((most, point) => Math.max(most, point.y), 0);
  // Each triangle is cut into four, for as long as the mesh stays small.
  let triangles = faces.map((face) => face.points);
  while (triangles.length > 0 && triangles.length < 1000) {
    triangles = triangles.flatMap(([a, b, c]) => {
      const [ab, bc, ca] = [between(a, b, 0.5), between(b, c, 0.5), between(c, a, 0.5)];
      return [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]];
    });
  }
  for (const triangle of triangles) mesh.triangle(triangle, PAINT);
  if (lamps) {
    const { position, half_extents: half } = shapes[0];
    addTailLamps(mesh, half.x, position.y - half.y + 0.04, position.z - half.z);
  }
  for (const { position } of shapes.filter(({ flags }) => flags & kp.SHAPE_SENSOR)) {
    const foot = vec(position.x - Math.sign(position.x) * 0.45, position.y - 0.1, position.z);
    mesh.box(foot, vec(0.02, 0.35, 0.02), STEEL).box(add(foot, Y, 0.38), vec(0.05, 0.05, 0.05), BRAKE_LAMP);
  }
  return { shell: mesh.build(), panels: [], engine: null, seat: vec(0, top + 0.6, 0), length: 2 * reach };
}
