// The collision-flags bench: one collider whose three representations have three heights, so
// that what comes down on it shows which of them it met.
import { BALL, MeshBuilder, VERTEX_FLOATS, boxCorners, rgb, surface } from '../draw/mesh.js';
import * as kp from '../kingpin.js';
import { X, Y, ZERO, add, compose, poseAt, toWorld, turn, upTo, vec } from '../math.js';

/** @import { Frame } from '../draw/frame.js' */

const PLACE = poseAt(48, 0, 0);
export const BENCH_VIEW = { position: vec(46, 4.2, -8), rotation: compose(turn(Y, Math.PI + 0.2), turn(X, -0.25)) };

const TOPS = { triangles: 1, model: 2, cylinder: 3 }; // m
const START = add(PLACE.position, Y, 5);
const MODEL = { center: vec(0, TOPS.model / 2, 0), half: vec(1.3, TOPS.model / 2, 1.3) };
const CYLINDER_RADIUS = 2; // m
const PROBE_RADIUS = 0.3; // m
const WIRE = 0.02; // m
const [MODEL_TINT, CYLINDER_TINT, PROBE_TINT] = [0x36c46a, 0x3d9bff, 0xff4a2a].map(rgb);

const CORNERS = boxCorners(vec(0, TOPS.triangles / 2, 0), vec(1.2, TOPS.triangles / 2, 1.2))
  .map((p) => (p.y > 0 ? vec(p.x / 2, p.y, p.z / 2) : p));
const MESH = new MeshBuilder().block(CORNERS, surface(0xe0a030)).build();

export class Bench {
  /**
   * @param {number} world
   * @param {number} model A MODEL_ kind.
   * @param {number} flags
   */
  constructor(world, model, flags) {
    this.world = world;
    this.model = model;
    this.body = kp.bodyCreate(world, { type: kp.BODY_KINEMATIC, pose: PLACE });
    const points = upTo(MESH.length / VERTEX_FLOATS).map((i) => i * VERTEX_FLOATS)
      .map((at) => vec(MESH[at], MESH[at + 1], MESH[at + 2]));
    const triangles = this.addShape({ kind: kp.SHAPE_MESH },
      kp.meshCreate(points, points.length, upTo(points.length), null, points.length / 3));
    const half = TOPS.cylinder / 2;
    const cylinder = this.addShape(
      { kind: kp.SHAPE_CYLINDER, position: vec(0, half, 0), radius: CYLINDER_RADIUS, half_height: half }, 0);
    const shapes = [];
    if (model === kp.MODEL_CONVEX) {
      const hull = kp.dopCreate(boxCorners(MODEL.center, MODEL.half), 8, kp.DOP_6);
      shapes.push(this.addShape({ kind: kp.SHAPE_HULL }, hull));
    } else if (model === kp.MODEL_PRIMITIVE) {
      shapes.push(this.addShape({ position: MODEL.center, half_extents: MODEL.half }, 0));
    }
    this.collider = kp.colliderCreate(world, { flags, triangles, cylinder }, shapes, shapes.length);
    this.ball = kp.bodyCreate(world, { type: kp.BODY_DYNAMIC, pose: poseAt(START.x + 3, PROBE_RADIUS, START.z) });
    kp.shapeCreate(world, this.ball, { kind: kp.SHAPE_SPHERE, radius: PROBE_RADIUS }, 0);
    /** @type {{end: kp.Vec3, radius: number} | null} The last sweep or shot. */
    this.trace = null;
  }

  /** @type {(def: Partial<kp.ShapeDef>, geometry: number) => number} */
  addShape(def, geometry) {
    const shape = kp.shapeCreate(this.world, this.body, def, geometry);
    kp.geometryRelease(geometry);
    return shape;
  }

  destroy() {
    kp.bodyDestroy(this.world, this.body);
    kp.bodyDestroy(this.world, this.ball);
  }

  get flags() {
    return kp.colliderGetDef(this.world, this.collider).flags;
  }

  set flags(flags) {
    kp.colliderSetFlags(this.world, this.collider, flags);
  }

  /**
   * Sends something down on the collider. A ball takes time to fall, so it has no `height` yet.
   * @param {number} question A QUESTION_ value.
   * @returns {kp.Resolution & {height: number | null}}
   */
  probe(question) {
    const { world, ball } = this;
    const resolution = kp.colliderResolve(world, this.collider, question);
    this.trace = null;
    if (question === kp.QUESTION_RIGID_BODY) {
      kp.bodySetPose(world, ball, { ...PLACE, position: START });
      kp.bodySetVelocity(world, ball, ZERO, ZERO);
      return { ...resolution, height: null };
    }
    const filter = { question, ignored: ball };
    const down = { direction: vec(0, -1, 0), distance: 2 * START.y };
    const radius = question === kp.QUESTION_LINE || question === kp.QUESTION_PROJECTILE ? 0 : PROBE_RADIUS;
    const volume = { ...down, kind: kp.SHAPE_SPHERE, radius, pose: { ...PLACE, position: START } };
    const hit = radius > 0
      ? kp.worldSweep(world, volume, 0, filter) : kp.worldCastRay(world, { ...down, origin: START }, filter);
    this.trace = { end: add(START, Y, -hit.distance), radius };
    return { ...resolution, height: hit.point.y };
  }

  /** @param {Frame} frame */
  draw(frame) {
    frame.add(MESH, PLACE);
    if (this.model !== kp.MODEL_NONE) drawCage(frame, boxCorners(MODEL.center, MODEL.half), 1, MODEL_TINT);
    const ring = (/** @type {number} */ y) => upTo(24).map((i) =>
      vec(CYLINDER_RADIUS * Math.sin((Math.PI * i) / 12), y, CYLINDER_RADIUS * Math.cos((Math.PI * i) / 12)));
    drawCage(frame, [...ring(0), ...ring(TOPS.cylinder)], 4, CYLINDER_TINT);
    const style = (/** @type {number} */ radius) => ({ scale: vec(radius, radius, radius), tint: PROBE_TINT });
    frame.add(BALL, kp.bodyGetState(this.world, this.ball).pose, { ...style(PROBE_RADIUS), tint: [1, 1, 1] });
    if (this.trace) {
      frame.rod(START, this.trace.end, WIRE, PROBE_TINT);
      frame.add(BALL, { ...PLACE, position: this.trace.end }, style(this.trace.radius || 4 * WIRE));
    }
  }
}

/**
 * Draws a lower ring and an upper one, with a post at every so many of their points.
 * @type {(frame: Frame, rings: kp.Vec3[], every: number, tint: number[]) => void}
 */
function drawCage(frame, rings, every, tint) {
  const points = rings.map((point) => toWorld(PLACE, point));
  const count = points.length / 2;
  for (const i of upTo(count)) {
    for (const first of [0, count]) frame.rod(points[first + i], points[first + ((i + 1) % count)], WIRE, tint);
    if (i % every === 0) frame.rod(points[i], points[count + i], WIRE, tint);
  }
}
