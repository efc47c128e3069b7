// Triangle meshes, built from a few solids. The renderer works out their normals.
import { ORIGIN, X, Y, ZERO, between, distance, toWorld, turn, upTo, vec } from '../math.js';

/** @import { Pose, Vec3 } from '../kingpin.js' */
/** @typedef {[red: number, green: number, blue: number, finish: number]} Surface */

/** How a surface is lit. Tinted and painted ones take the colour that they are drawn with. */
export const Finish = {
  MATTE: 0, GLOSS: 1, TINTED: 2, PAINT: 3, HEAD_LAMP: 4, BRAKE_LAMP: 5, REVERSE_LAMP: 6, GROUND: 7,
};

/** A position and a surface. */
export const VERTEX_FLOATS = 7;

/**
 * From 0xRRGGBB to linear light.
 * @type {(hex: number) => number[]}
 */
export const rgb = (hex) => [16, 8, 0].map((shift) => (((hex >> shift) & 255) / 255) ** 2.2);

/** @type {(hex: number, finish?: number) => Surface} */
export function surface(hex, finish = Finish.MATTE) {
  const [red, green, blue] = rgb(hex);
  return [red, green, blue, finish];
}

export const TINTED = surface(0xffffff, Finish.TINTED);
export const PAINT = surface(0xffffff, Finish.PAINT);
export const DARK = surface(0x26282c);
export const STEEL = surface(0x8b9199);
export const CHROME = surface(0xd5dae0, Finish.GLOSS);

export class MeshBuilder {
  /** @param {number} cell m: no edge is longer, so that there are vertices to crumple. */
  constructor(cell = Infinity) {
    this.cell = cell;
    /** @type {number[]} */
    this.floats = [];
    /** @type {Pose} Where the next solids go. */
    this.frame = ORIGIN;
  }

  /** @param {Pose} frame */
  at(frame) {
    this.frame = frame;
    return this;
  }

  /**
   * Counter-clockwise seen from its front.
   * @param {Vec3[]} corners
   * @param {Surface} look
   */
  triangle(corners, look) {
    for (const corner of corners) {
      const { x, y, z } = this.frame === ORIGIN ? corner : toWorld(this.frame, corner);
      this.floats.push(x, y, z, ...look);
    }
    return this;
  }

  /**
   * @param {Vec3[]} corners
   * @param {Surface} look
   */
  quad([a, b, c, d], look) {
    const across = Math.ceil(Math.max(distance(a, b), distance(d, c)) / this.cell) || 1;
    const along = Math.ceil(Math.max(distance(a, d), distance(b, c)) / this.cell) || 1;
    /** @type {(i: number, j: number) => Vec3} */
    const point = (i, j) => between(between(a, b, i / across), between(d, c, i / across), j / along);
    for (let i = 0; i < across; i++) {
      for (let j = 0; j < along; j++) {
        const [near, far] = [point(i, j), point(i + 1, j + 1)];
        this.triangle([near, point(i + 1, j), far], look).triangle([near, far, point(i, j + 1)], look);
      }
    }
    return this;
  }

  /**
   * Two rings of as many points, each counter-clockwise seen from above the upper one, and the
   * walls between them.
   * @param {Vec3[]} lower
   * @param {Vec3[]} upper
   * @param {Surface} look
   */
  walls(lower, upper, look) {
    lower.forEach((point, i) => {
      const next = (i + 1) % lower.length;
      this.quad([point, lower[next], upper[next], upper[i]], look);
    });
    return this;
  }

  /**
   * @param {Vec3[]} corners Those of boxCorners(), which may have been moved.
   * @param {Surface} look
   */
  block(corners, look, topLook = look) {
    const [lower, upper] = [corners.slice(0, 4), corners.slice(4)];
    return this.walls(lower, upper, look).quad(upper, topLook).quad(lower.reverse(), look);
  }

  /**
   * @param {Vec3} center
   * @param {Vec3} half
   * @param {Surface} look
   */
  box(center, half, look) {
    return this.block(boxCorners(center, half), look);
  }

  /**
   * Turns an outline about the Y axis.
   * @param {[radius: number, y: number, look: Surface][]} outline From the bottom up.
   */
  lathe(outline, sides = 16) {
    const rings = outline.map(([radius, y]) => upTo(sides).map((i) => {
      const angle = (2 * Math.PI * i) / sides;
      return vec(radius * Math.sin(angle), y, radius * Math.cos(angle));
    }));
    for (let i = 1; i < rings.length; i++) this.walls(rings[i - 1], rings[i], outline[i][2]);
    return this;
  }

  /**
   * A closed cylinder along Z.
   * @param {Vec3} center
   * @param {number} radius
   * @param {number} half
   * @param {Surface} look
   */
  drum(center, radius, half, look, endLook = look) {
    this.at({ position: center, rotation: turn(X, Math.PI / 2) });
    return this.lathe([[0, -half, look], [radius, -half, look], [radius, half, look],
      [0, half, endLook]], 10).at(ORIGIN);
  }

  build() {
    return new Float32Array(this.floats);
  }
}

/**
 * The lower four and then the upper four, each counter-clockwise from above, rear right first.
 * @type {(center: Vec3, half: Vec3) => Vec3[]}
 */
export function boxCorners(center, half) {
  return [-1, 1].flatMap((y) => [[-1, -1], [-1, 1], [1, 1], [1, -1]].map(([x, z]) =>
    vec(center.x + x * half.x, center.y + y * half.y, center.z + z * half.z)));
}

/** From its middle to each face is 1. */
export const CUBE = new MeshBuilder().box(ZERO, vec(1, 1, 1), TINTED).build();

export const BALL = new MeshBuilder().lathe(upTo(9).map((i) =>
  [Math.sin((Math.PI * i) / 8), -Math.cos((Math.PI * i) / 8), PAINT])).build();

/**
 * A wheel of radius 1 and half width 1, about the Y axis.
 * @type {(sides: number, spokes: number) => Float32Array}
 */
function wheelMesh(sides, spokes) {
  const tire = surface(0x222326);
  const hub = spokes > 0 ? DARK : CHROME;
  const mesh = new MeshBuilder().lathe(spokes === 0
    ? [[0, -1, hub], [0.6, -1, hub], [1, -1, tire], [1, 1, tire], [0.6, 1, tire], [0, 1, hub]]
    : [[0, -0.6, hub], [0.56, -0.6, hub], [0.64, -1, CHROME], [0.9, -1, tire], [1, -0.7, tire],
      [1, 0.7, tire], [0.9, 1, tire], [0.64, 1, tire], [0.56, 0.6, CHROME], [0, 0.6, hub]], sides);
  for (const spoke of upTo(spokes)) {
    mesh.at({ position: ZERO, rotation: turn(Y, (2 * Math.PI * spoke) / spokes) });
    mesh.box(vec(0, 0, 0.28), vec(0.08, 0.85, 0.32), CHROME);
  }
  return mesh.build();
}

export const WHEEL = wheelMesh(20, 5);
export const FAR_WHEEL = wheelMesh(7, 0);
