// A rigid vehicle in the scene: its bodywork, its dents and its loose parts.
import { CUBE, VERTEX_FLOATS, WHEEL, rgb } from '../draw/mesh.js';
import * as kp from '../kingpin.js';
import { Y, Z, ZERO, add, compose, cross, rotate, toWorld, turn, turnBetween, upTo, vec } from '../math.js';
import { carBodywork, plainBodywork } from './bodywork.js';
import { fitForPlayer, ifFitted } from './fitted.js';

/** @import { Frame } from '../draw/frame.js' */
/** @import { Bodywork } from './bodywork.js' */

const VERTEX_BYTES = VERTEX_FLOATS * Float32Array.BYTES_PER_ELEMENT;
const STIFFNESS_PER_MASS = 1500; // N/m of the dent field for each kg
const WRINKLE = 0.09; // of a dent's depth
const LIGHTEST_WITH_PANELS = 400; // kg
const CAR_HALF = { least: 0.3, most: 5 }; // m: the boxes that bodywork is cut for
const MOST_SHAPES = 4096;
const SHAKE = { angle: 0.018, rate: 70 }; // rad, and rad/s at a shake rate of 1
const RAMP_TINT = rgb(0xd9a91e);

/** @type {(world: number, vehicle: number) => kp.WheelDef[]} */
export const wheelDefs = (world, vehicle) =>
  upTo(kp.vehicleGetState(world, vehicle).wheel_count).map((i) => kp.wheelGetDef(world, vehicle, i));

/**
 * Oldest first.
 * @type {(world: number, body: number) => kp.ShapeDef[]}
 */
export function shapeDefs(world, body) {
  const [shapes, count] = [new Array(MOST_SHAPES).fill(0), [0]];
  kp.bodyGetShapes(world, body, shapes, shapes.length, count);
  return shapes.slice(0, count[0]).reverse().map((shape) => kp.shapeGetDef(world, shape));
}

/**
 * Spawns a blueprint in a world of its own, for as long as `use` takes.
 * @template T
 * @param {number} blueprint
 * @param {(world: number, vehicle: number) => T} use
 */
export function inWorkshop(blueprint, use) {
  const world = kp.worldCreate(null);
  try {
    return use(world, kp.blueprintSpawn(world, blueprint, null));
  } finally {
    kp.worldDestroy(world);
  }
}

/**
 * The faces of a vehicle's solid shapes. It is taken apart for this.
 * @type {(world: number, vehicle: number) => kp.DrawTriangle[]}
 */
function strippedFaces(world, vehicle) {
  const { towed, lever } = kp.vehicleGetTowingState(world, vehicle);
  if (towed) kp.bodyDestroy(world, kp.vehicleGetState(world, towed).chassis);
  if (lever) kp.shapeDestroy(world, lever);
  kp.vehicleDestroy(world, vehicle);
  const count = [0];
  kp.worldDraw(world, { flags: kp.DRAW_FACES }, null, 0, [0], null, 0, count);
  const faces = new Array(count[0]).fill({});
  kp.worldDraw(world, { flags: kp.DRAW_FACES }, null, 0, [0], faces, faces.length, count);
  return faces;
}

/** @type {(world: number, vehicle: number) => Bodywork} */
function designBodywork(world, vehicle) {
  const { chassis } = kp.vehicleGetState(world, vehicle);
  const shapes = shapeDefs(world, chassis);
  const { forward, up } = kp.vehicleGetDef(world, vehicle);
  const square = forward.z === 1 && up.y === 1 && shapes.length > 0 && shapes.every((shape) =>
    shape.kind === kp.SHAPE_BOX && shape.rotation.w === 1);
  const [body, cabin] = shapes;
  const isCar = square && shapes.length === 2 && cabin.position.y > body.position.y &&
    shapes.every(({ position, half_extents: half }) =>
      position.x === 0 && half.x > CAR_HALF.least && Math.max(half.x, half.y, half.z) < CAR_HALF.most);
  if (!isCar) return plainBodywork(strippedFaces(world, vehicle), shapes, square);
  const cues = ifFitted(() => kp.vehicleGetCues(world, vehicle));
  return carBodywork(shapes, wheelDefs(world, vehicle), cues?.pipe_positions.slice(0, cues.pipe_count) ?? []);
}

/**
 * A dent field is smooth, but sheet metal folds: each vertex strays by a share of how far it moved.
 * @type {(whole: Float32Array, dented: Float32Array) => void}
 */
function wrinkle(whole, dented) {
  for (let at = 0; at < whole.length; at += VERTEX_FLOATS) {
    const [x, y, z] = [whole[at], whole[at + 1], whole[at + 2]];
    const stray = WRINKLE * Math.hypot(dented[at] - x, dented[at + 1] - y, dented[at + 2] - z);
    for (let axis = 0; axis < 3 && stray > 0; axis++) {
      dented[at + axis] += stray * Math.sin((7 + 2 * axis) * x + 9 * y + (19 - 3 * axis) * z + 2 * axis);
    }
  }
}

export class RigidVehicle {
  /**
   * Takes over a vehicle, and fits it with a dent field and panels.
   * @param {number} world
   * @param {number} vehicle
   * @param {string} name
   * @param {number} color 0xRRGGBB
   */
  constructor(world, vehicle, name, color) {
    this.world = world;
    this.vehicle = vehicle;
    this.name = name;
    this.tint = rgb(color);
    this.body = kp.vehicleGetState(world, vehicle).chassis;
    /** The vehicle as it came, without the panels. */
    this.blueprint = kp.blueprintFromVehicle(world, vehicle);
    this.bodywork = inWorkshop(this.blueprint, designBodywork);
    this.wheels = wheelDefs(world, vehicle);
    this.axes = kp.vehicleGetDef(world, vehicle);
    this.towing = kp.vehicleGetTowing(world, vehicle);
    this.length = this.bodywork.length;
    this.seat = this.bodywork.seat;
    this.drives = this.wheels.length === 0 || ifFitted(() => kp.vehicleGetDriveline(world, vehicle)) !== null;
    if (this.drives) fitForPlayer(world, vehicle);
    this.parts = this.fitPanels();
    this.damageRecord = '';
    /** @type {Map<Float32Array, Float32Array>} Each mesh, as the dents have left it. */
    this.crumpled = new Map();
    this.shakePhase = 0;
  }

  fitPanels() {
    const { world, body } = this;
    const mass = kp.bodyGetMass(world, body);
    kp.bodySetMass(world, body, mass);
    kp.bodySetDentField(world, body, { stiffness: STIFFNESS_PER_MASS * mass.mass, radius: 1.3 }, null, 0, 0);
    if (mass.mass < LIGHTEST_WITH_PANELS) return [];
    return this.bodywork.panels.map(({ center, half, def }) => {
      const shape = kp.shapeCreate(world, body, { position: center, half_extents: half }, 0);
      const part = [0];
      kp.partCreate(world, def, [shape], 1, null, 0, 0, part, null, 0);
      return part[0];
    });
  }

  pose() {
    return kp.bodyGetState(this.world, this.body).pose;
  }

  /** @param {kp.Pose} pose Of a vehicle that faces +Z, with its origin on the ground. */
  moveTo(pose) {
    kp.vehicleTeleport(this.world, this.vehicle, standingPose(this.axes, this.wheels, pose));
    kp.vehicleSetSpeed(this.world, this.vehicle, 0);
  }

  setUpright() {
    kp.vehicleSetUpright(this.world, this.vehicle);
  }

  repair() {
    kp.bodyRepair(this.world, this.body);
  }

  /** @param {Float32Array} mesh */
  dented(mesh) {
    let dented = this.crumpled.get(mesh);
    if (!dented) {
      dented = mesh.slice();
      kp.bodyCrumple(this.world, this.body, mesh, mesh.length / VERTEX_FLOATS, VERTEX_BYTES, dented);
      wrinkle(mesh, dented);
      this.crumpled.set(mesh, dented);
    }
    return dented;
  }

  /** The record is short, and changes whenever a dent does: also on a repair or a rewind. */
  forgetStaleDents() {
    const bytes = new Uint8Array(kp.MAX_DAMAGE_RECORD);
    kp.bodyGetDamageRecord(this.world, this.body, bytes, bytes.length, [0n]);
    const record = String.fromCharCode(...bytes);
    if (record !== this.damageRecord) this.crumpled.clear();
    this.damageRecord = record;
  }

  /**
   * @param {Frame} frame
   * @param {number} dt s since the last frame.
   * @param {boolean} manned Whether someone drives it, or the rig that it is in.
   */
  draw(frame, dt, manned) {
    const { world, vehicle, bodywork, tint } = this;
    const pose = this.pose();
    const cues = kp.vehicleGetCuesState(world, vehicle);
    const lamps = [cues.head_lights, manned ? cues.brake_lights : 0, manned ? cues.reverse_light : 0];
    this.forgetStaleDents();
    frame.add(this.dented(bodywork.shell), pose, { tint, lamps });
    bodywork.panels.forEach(({ mesh }, i) => {
      const part = i < this.parts.length ? kp.partGetState(world, this.parts[i]) : { pose, flags: 0 };
      if (!(part.flags & kp.PART_HIDDEN)) frame.add(this.dented(mesh), part.pose, { tint });
    });
    if (bodywork.engine) {
      this.shakePhase += SHAKE.rate * cues.shake_rate * dt;
      const rotation = compose(pose.rotation, turn(Z, SHAKE.angle * Math.sin(this.shakePhase)));
      frame.add(this.dented(bodywork.engine), { position: pose.position, rotation });
    }
    this.drawWheels(frame);
    if (this.towing.ramp_count > 0) this.drawRamps(frame);
    if (manned && cues.head_lights) {
      const { forward, up } = this.axes;
      frame.beam = {
        position: toWorld(pose, add(add(ZERO, forward, this.length / 2), up, 0.7)),
        direction: rotate(pose.rotation, forward),
      };
    }
  }

  /** @param {Frame} frame */
  drawWheels(frame) {
    const onAxle = turnBetween(Y, cross(this.axes.up, this.axes.forward));
    this.wheels.forEach(({ radius, width }, i) => {
      const { position, rotation } = kp.wheelGetState(this.world, this.vehicle, i).pose;
      frame.add(WHEEL, { position, rotation: compose(rotation, onAxle) }, { scale: vec(radius, width / 2, radius) });
    });
  }

  /** @param {Frame} frame */
  drawRamps(frame) {
    const ramps = kp.vehicleGetTowingState(this.world, this.vehicle).ramps.filter((ramp) => ramp !== 0);
    for (const ramp of ramps) {
      const shape = [0];
      kp.bodyGetShapes(this.world, ramp, shape, 1, [0]);
      const { position, rotation, half_extents: scale } = kp.shapeGetDef(this.world, shape[0]);
      const { pose } = kp.bodyGetState(this.world, ramp);
      frame.add(CUBE, { position: toWorld(pose, position), rotation: compose(pose.rotation, rotation) },
        { scale, tint: RAMP_TINT });
    }
  }
}

/**
 * The turn that makes something with these axes face +Z, with +Y up.
 * @type {(axes: {forward: kp.Vec3, up: kp.Vec3}) => kp.Quat}
 */
export function facingAhead({ forward, up }) {
  const level = turnBetween(up, Y);
  const { x, z } = rotate(level, forward);
  return compose(turn(Y, -Math.atan2(x, z)), level);
}

/**
 * Where a chassis stands on its wheels at a place, whatever its axes and its origin.
 * @type {(axes: kp.VehicleDef, wheels: kp.WheelDef[], place: kp.Pose) => kp.Pose}
 */
function standingPose(axes, wheels, place) {
  const ahead = facingAhead(axes);
  const lift = Math.max(0, ...wheels.map((w) => w.radius - w.travel - rotate(ahead, w.position).y));
  return { position: add(place.position, Y, lift), rotation: compose(place.rotation, ahead) };
}
