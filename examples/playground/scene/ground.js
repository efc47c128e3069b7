// The proving ground: what stands on the land, and where. A car starts at the origin, facing +Z.
import { CUBE, Finish, MeshBuilder, boxCorners, rgb, surface } from '../draw/mesh.js';
import * as kp from '../kingpin.js';
import { ORIGIN, ZERO, poseAt, upTo, vec } from '../math.js';
import { SCENERY, addTerrain, heightAt, isWild } from './terrain.js';

/** @import { Frame } from '../draw/frame.js' */
/** @import { Surface } from '../draw/mesh.js' */

/** Where a vehicle can be sent, each facing what it is named for. */
export const PLACES = {
  Start: poseAt(0, 0, 0),
  Trailer: poseAt(10, 0, -11),
  Wall: poseAt(0, 0, 40),
  Crates: poseAt(-12, 0, 22),
  Ramps: poseAt(18, 0, 22),
  Kerbs: poseAt(-28, 0, 22),
  'Skid pad': poseAt(42, 0, 96),
  Ice: poseAt(-64, 0, 45),
  Platform: poseAt(-56, 0, -24),
  Hills: poseAt(0, 0, -40, Math.PI),
};

/** Open grass that is kept clear for the fleet, in m. */
export const MEADOW = { x: 0, z: -215, half: 130 };

const SKID_PAD = { x: 72, z: 100, radius: 30 }; // m
const WALL = { z: 110, half: 12 }; // m
const PLATFORM = { x: -68, z: 0, half: vec(4, 0.25, 6), stroke: 12, period: 20 }; // m and s
const CRATE_HALF = 0.45; // m
const PAINT_LIFT = 0.012; // m
const TREES = 900; // Tries: those that fall on the yard, the meadow or rock are left out.

const WHITE = surface(0xdcdcd6, Finish.GROUND);
const YELLOW = surface(0xe2b425, Finish.GROUND);
const RED = surface(0xc23a2e, Finish.GROUND);
const CONCRETE = surface(0xa5a39c, Finish.GROUND);
const BLACK = surface(0x2a2a2c);

const CRATE = (() => {
  const mesh = new MeshBuilder().box(ZERO, vec(0.94, 0.94, 0.94), surface(0xb98a4e));
  const batten = surface(0x8a6234);
  for (const [a, b] of [[-0.88, -0.88], [-0.88, 0.88], [0.88, -0.88], [0.88, 0.88]]) {
    mesh.box(vec(0, a, b), vec(1, 0.12, 0.12), batten).box(vec(a, 0, b), vec(0.12, 1, 0.12), batten);
    mesh.box(vec(a, b, 0), vec(0.12, 0.12, 1), batten);
  }
  return mesh.build();
})();

/** Builds what never moves, for the world and for the eye at once. */
class Site {
  /** @param {number} world */
  constructor(world) {
    this.world = world;
    this.body = kp.bodyCreate(world, {});
    this.mesh = new MeshBuilder();
    this.paint = new MeshBuilder();
  }

  /** @type {(center: kp.Vec3, half: kp.Vec3) => void} */
  solid(position, half) {
    kp.shapeCreate(this.world, this.body, { position, half_extents: half, category: SCENERY }, 0);
  }

  /**
   * A block on the ground whose top slopes along z, from one height to another.
   * @type {(x: number, half: number, z: number[], heights: number[], look: Surface) => void}
   */
  slope(x, half, [from, to], heights, look) {
    const corners = boxCorners(vec(x, 0, (from + to) / 2), vec(half, 0.1, (to - from) / 2));
    [0, 1, 1, 0].forEach((end, i) => { corners[4 + i].y = heights[end]; });
    const hull = kp.hullCreate(corners, corners.length);
    kp.shapeCreate(this.world, this.body, { kind: kp.SHAPE_HULL, category: SCENERY }, hull);
    kp.geometryRelease(hull);
    this.mesh.block(corners, CONCRETE, look);
  }

  /** @type {(x: number, z: number, halfX: number, halfZ: number, look?: Surface) => void} */
  stripe(x, z, halfX, halfZ, look = WHITE) {
    this.paint.quad(boxCorners(vec(x, 0, z), vec(halfX, PAINT_LIFT, halfZ)).slice(4), look);
  }

  addMarkings() {
    for (const x of [-4, 4]) this.stripe(x, 60, 0.08, 48);
    for (const i of upTo(15)) this.stripe(0, 16 + 6 * i, 0.08, 1.5, YELLOW);
    for (const i of upTo(32)) {
      const [column, row] = [i % 16, i >> 4];
      if ((column + row) % 2) this.stripe(column / 2 - 3.75, 11 + row / 2, 0.25, 0.25);
    }
    for (const i of upTo(10)) this.stripe(12.5 - 5 * i, 0, 0.06, 3.5);
    this.paint.at(poseAt(SKID_PAD.x, PAINT_LIFT, SKID_PAD.z));
    for (const [offset, look] of /** @type {const} */ ([[-4, WHITE], [0, YELLOW], [4, WHITE]])) {
      const radius = SKID_PAD.radius + offset;
      this.paint.lathe([[radius + 0.15, 0, look], [radius - 0.15, 0, look]], 96);
    }
    this.paint.lathe([[3, 0, RED], [0, 0, RED]], 32).at(ORIGIN);
  }

  addObstacles() {
    this.solid(vec(0, 1.5, WALL.z + 1), vec(WALL.half, 1.5, 1));
    this.mesh.box(vec(0, 2.1, WALL.z + 1), vec(WALL.half, 0.9, 1), CONCRETE);
    for (const i of upTo(2 * WALL.half)) {
      this.mesh.box(vec(i + 0.5 - WALL.half, 0.6, WALL.z + 1), vec(0.5, 0.6, 1), i % 2 ? BLACK : YELLOW);
    }
    this.slope(18, 3, [62, 72], [0, 1.6], YELLOW);
    this.slope(28, 3, [50, 62], [0, 2], RED);
    this.slope(28, 3, [62, 72], [2, 2], CONCRETE);
    this.slope(28, 3, [72, 86], [2, 0], RED);
    for (const i of upTo(14)) {
      const [x, z] = [i < 8 ? -28 + (i % 2 ? 1.5 : -1.5) : -28, 36 + 3 * i];
      const half = vec(i < 8 ? 1.5 : 3, i < 8 ? 0.06 : 0.04, 0.25);
      this.solid(vec(x, half.y, z), half);
      for (const j of upTo(4 * half.x)) {
        this.mesh.box(vec(x - half.x + j / 2 + 0.25, half.y, z), { ...half, x: 0.25 }, j % 2 ? WHITE : RED);
      }
    }
    // One ramp leads on to the platform at one end of its stroke, and one off it at the other.
    const { x, z, half, stroke } = PLATFORM;
    const [edge, top] = [half.z + 0.05, 2 * half.y];
    this.slope(x + stroke, half.x, [z - edge - 6, z - edge], [0, top], YELLOW);
    this.slope(x - stroke, half.x, [z + edge, z + edge + 6], [top, 0], YELLOW);
    for (const side of [-4, 4]) this.stripe(x, z + side, stroke + half.x, 0.15, BLACK);
  }

  addTrees() {
    const bark = surface(0x5b4330);
    for (const i of upTo(TREES)) {
      // A sunflower's spiral spreads them evenly, and the sines break up its pattern.
      const [radius, angle] = [440 * Math.sqrt(i / TREES) + 12 * Math.sin(i * i), 2.39996 * i];
      const [x, z] = [radius * Math.sin(angle), radius * Math.cos(angle)];
      const inMeadow = Math.max(Math.abs(x - MEADOW.x), Math.abs(z - MEADOW.z)) < MEADOW.half + 35;
      if (!isWild(x, z) || inMeadow) continue;
      const [y, size] = [heightAt(x, z), 1.2 + 0.35 * Math.sin(i * 7)];
      const leaves = surface([0x2f5a30, 0x3a6833, 0x28502f][i % 3]);
      this.solid(vec(x, y + 2, z), vec(0.25, 3, 0.25));
      this.mesh.at(poseAt(x, y, z, i)).lathe([[0.3, -1, bark], [0.3, 2 * size, bark],
        [2.6 * size, 2 * size, leaves], [0.9 * size, 5.5 * size, leaves],
        [1.8 * size, 5.3 * size, leaves], [0, 9.5 * size, leaves]], 6).at(ORIGIN);
    }
  }
}

/** @type {(world: number) => number[]} */
function addCrates(world) {
  const half = vec(CRATE_HALF, CRATE_HALF, CRATE_HALF);
  return upTo(5).flatMap((row) => upTo(5 - row).map((i) => {
    const pose = poseAt(-14 + i + row / 2, (2 * row + 1) * CRATE_HALF, 52);
    const body = kp.bodyCreate(world, { type: kp.BODY_DYNAMIC, pose, mass: 20 });
    kp.shapeCreate(world, body, { half_extents: half }, 0);
    return body;
  }));
}

/**
 * It waits at each end of its stroke for long enough to drive on.
 * @type {(time: number) => kp.Pose}
 */
function platformPose(time) {
  const swing = Math.tanh(3 * Math.cos((2 * Math.PI * time) / PLATFORM.period));
  return poseAt(PLATFORM.x + PLATFORM.stroke * swing, PLATFORM.half.y, PLATFORM.z);
}

export class Ground {
  /** @param {number} world */
  constructor(world) {
    this.world = world;
    this.terrain = addTerrain(world);
    const site = new Site(world);
    site.addMarkings();
    site.addObstacles();
    site.addTrees();
    this.scenery = site.mesh.build();
    this.paint = site.paint.build();
    this.crates = addCrates(world);
    this.platform = kp.bodyCreate(world, { type: kp.BODY_KINEMATIC, pose: platformPose(0) });
    kp.shapeCreate(world, this.platform, { half_extents: PLATFORM.half }, 0);
  }

  /** @type {(time: number, dt: number) => void} */
  beforeStep(time, dt) {
    kp.bodyMoveTo(this.world, this.platform, platformPose(time + dt), dt);
  }

  /** @param {Frame} frame */
  draw(frame) {
    for (const mesh of [this.scenery, this.paint, this.terrain.mesh]) frame.add(mesh, ORIGIN);
    frame.shadowless.add(this.terrain.mesh).add(this.paint);
    const scale = vec(CRATE_HALF, CRATE_HALF, CRATE_HALF);
    for (const crate of this.crates) frame.add(CRATE, kp.bodyGetState(this.world, crate).pose, { scale });
    const { pose } = kp.bodyGetState(this.world, this.platform);
    frame.add(CUBE, pose, { scale: PLATFORM.half, tint: rgb(0x2f7fb8) });
  }
}
