// The land: a level yard of asphalt with a sheet of ice, in rolling grass, inside a ring of hills.
import { Finish, MeshBuilder, surface } from '../draw/mesh.js';
import * as kp from '../kingpin.js';
import { ease, poseAt, upTo, vec } from '../math.js';

/** Scenery has both categories. Cameras are stopped by the second alone, and pass vehicles. */
export const STOPS_CAMERA = 2;
export const SCENERY = 1 | STOPS_CAMERA;

const CELL = 8; // m
const CELLS = 128; // along each side
const REACH = (CELL * CELLS) / 2; // m from the middle to the edge
const YARD = { x: 8, z: 48, halfX: 104, halfZ: 96 }; // m
const ICE = { x: -64, z: 96, halfX: 24, halfZ: 32 }; // m

/** By material slot. */
const GROUNDS = [
  { material: { friction: 0.7 }, look: surface(0x54565b, Finish.GROUND) },
  { material: { friction: 0.05, grip: 0.12 }, look: surface(0x74aed2, Finish.GLOSS) },
  { material: { grip: 0.7, rolling_resistance: 0.03 }, look: surface(0x5d7f3c, Finish.GROUND) },
];
const [ASPHALT_SLOT, ICE_SLOT, GRASS_SLOT] = upTo(GROUNDS.length);
const ROCK = surface(0x7c7a6c, Finish.GROUND);
const ROCK_HEIGHT = 42; // m

/** @type {(area: typeof YARD, x: number, z: number) => number} */
const outside = (area, x, z) =>
  Math.max(Math.abs(x - area.x) - area.halfX, Math.abs(z - area.z) - area.halfZ);

/** @type {(x: number, z: number) => number} */
export function heightAt(x, z) {
  const swell = 2 * Math.sin(x / 31) * Math.cos(z / 37) + 0.7 * Math.sin(x / 13 + z / 17) + 1.5;
  const ridges = 75 + 24 * Math.sin(x / 67 + 1) * Math.cos(z / 53) + 9 * Math.sin(x / 19 - z / 23);
  return swell * ease(outside(YARD, x, z), 0, 40) + ridges * ease(Math.hypot(x, z), 370, REACH);
}

/** @type {(x: number, z: number) => number} */
function slotAt(x, z) {
  if (outside(ICE, x, z) < 0) return ICE_SLOT;
  return outside(YARD, x, z) < 0 ? ASPHALT_SLOT : GRASS_SLOT;
}

/** @type {(position: kp.Vec3) => boolean} */
export const isOffTheEdge = ({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) > REACH;

/**
 * Adds the height field to a world.
 * @type {(world: number) => {mesh: Float32Array, marked: (material: number) => boolean}}
 */
export function addTerrain(world) {
  const side = CELLS + 1;
  const samples = upTo(side * side).map((i) => {
    const [x, z] = [i % side, Math.floor(i / side)].map((n) => n * CELL - REACH);
    return vec(x, heightAt(x, z), z);
  });
  const mesh = new MeshBuilder();
  const slots = upTo(CELLS * CELLS).flatMap((cell) => {
    const first = cell + Math.floor(cell / CELLS);
    const corners = [0, side, side + 1, 1].map((step) => samples[first + step]);
    const slot = slotAt(corners[0].x + CELL / 2, corners[0].z + CELL / 2);
    for (const [b, c] of [[corners[1], corners[2]], [corners[2], corners[3]]]) {
      mesh.triangle([corners[0], b, c], b.y > ROCK_HEIGHT ? ROCK : GROUNDS[slot].look);
    }
    return [slot, slot];
  });

  const field = kp.heightFieldCreate(samples.map(({ y }) => y), slots, side, side, CELL, CELL);
  const body = kp.bodyCreate(world, { pose: poseAt(-REACH, 0, -REACH) });
  const shape = kp.shapeCreate(world, body, { kind: kp.SHAPE_HEIGHT_FIELD, category: SCENERY }, field);
  kp.geometryRelease(field);
  const materials = GROUNDS.map(({ material }) => kp.materialCreate(world, material));
  kp.shapeSetMaterials(world, shape, materials, materials.length);
  return { mesh: mesh.build(), marked: (material) => material === materials[ASPHALT_SLOT] };
}

/**
 * Whether a tree may stand here: off the yard, and below the rocks.
 * @type {(x: number, z: number) => boolean}
 */
export const isWild = (x, z) => outside(YARD, x, z) > 10 && heightAt(x, z) < ROCK_HEIGHT * 0.7;
