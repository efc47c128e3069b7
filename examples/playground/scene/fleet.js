// A thousand cars that drive in circles on the meadow, read and drawn through the batch calls.
import { FAR_WHEEL, MeshBuilder, PAINT, rgb } from '../draw/mesh.js';
import * as kp from '../kingpin.js';
import { X, Y, compose, distance, poseAt, turnBetween, upTo, vec } from '../math.js';
import { carBodywork } from './bodywork.js';
import { MEADOW } from './ground.js';
import { inWorkshop, shapeDefs, wheelDefs } from './rigid.js';
import { heightAt } from './terrain.js';

/** @import { Frame } from '../draw/frame.js' */

export const FLEET_SIZE = 1000;

const ROW = 32; // cars
const RECIPE = 'format = 1\npreset = hotrod\n[wheel all]\ncast = ray\n';
const TINTS = [0xd8402f, 0xf0b429, 0x2f7fd0, 0xe9e9e4, 0x35a06a, 0x8a4fc0, 0xee7d22].map(rgb);
const NEAR = 70; // m within which a car has its bodywork
const WHEELS_SEEN = 160; // m
const ON_AXLE = turnBetween(Y, X);

/** @type {(view: DataView, at: number) => kp.Pose} */
function readPose(view, at) {
  const double = (/** @type {number} */ i) => view.getFloat64(at + 8 * i, true);
  const float = (/** @type {number} */ i) => view.getFloat32(at + 24 + 4 * i, true);
  return {
    position: vec(double(0), double(1), double(2)),
    rotation: { x: float(0), y: float(1), z: float(2), w: float(3) },
  };
}

/** @type {(world: number, vehicle: number) => {wheels: kp.WheelDef[], near: Float32Array, far: Float32Array}} */
function designFleetCar(world, vehicle) {
  const boxes = shapeDefs(world, kp.vehicleGetState(world, vehicle).chassis);
  const wheels = wheelDefs(world, vehicle);
  const { shell, panels } = carBodywork(boxes, wheels, [vec(0, 0.4, -1.8)], Infinity);
  const near = new Float32Array([shell, ...panels.map(({ mesh }) => mesh)].flatMap((mesh) => [...mesh]));
  const far = boxes.reduce((mesh, box) => mesh.box(box.position, box.half_extents, PAINT), new MeshBuilder());
  return { wheels, near, far: far.build() };
}

export class Fleet {
  /** @param {number} world */
  constructor(world) {
    this.world = world;
    const blueprint = kp.blueprintRead(RECIPE, RECIPE.length);
    this.design = inWorkshop(blueprint, designFleetCar);
    const vehicles = upTo(FLEET_SIZE).map((i) => {
      const across = (/** @type {number} */ n) => MEADOW.half * ((2 * n) / (ROW - 1) - 1);
      const [x, z] = [MEADOW.x + across(i % ROW), MEADOW.z + across(Math.floor(i / ROW))];
      const vehicle = kp.blueprintSpawn(world, blueprint, poseAt(x, heightAt(x, z) + 0.4, z, Math.PI));
      kp.vehicleSetCues(world, vehicle, null);
      return vehicle;
    });
    kp.blueprintDestroy(blueprint);
    const inputs = vehicles.map((_, i) => ({ throttle: 0.15, steer: 0.5 + 0.02 * Math.sin(i) }));
    kp.vehiclesSetInputs(world, vehicles, FLEET_SIZE, inputs, kp.sizeOf('VehicleInput'));
    this.vehicles = BigUint64Array.from(vehicles, BigInt);
    this.bodies = BigUint64Array.from(vehicles, (v) => BigInt(kp.vehicleGetState(world, v).chassis));
    this.poses = new DataView(new ArrayBuffer(FLEET_SIZE * kp.sizeOf('Pose')));
    const wheelCount = FLEET_SIZE * this.design.wheels.length;
    this.wheelStates = new DataView(new ArrayBuffer(wheelCount * kp.sizeOf('WheelState')));
  }

  destroy() {
    for (const body of this.bodies) kp.bodyDestroy(this.world, Number(body));
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { wheels, near, far } = this.design;
    const [stride, poseOffset] = [kp.sizeOf('WheelState'), kp.offsetOf('WheelState', 'pose')];
    kp.bodiesGetPoses(this.world, this.bodies, FLEET_SIZE, this.poses);
    kp.vehiclesGetWheelStates(this.world, this.vehicles, FLEET_SIZE, this.wheelStates,
      FLEET_SIZE * wheels.length, stride, [0]);
    const wheelStyle = { scale: vec(wheels[0].radius, wheels[0].width / 2, wheels[0].radius) };
    for (let car = 0; car < FLEET_SIZE; car++) {
      const pose = readPose(this.poses, car * kp.sizeOf('Pose'));
      const range = distance(pose.position, frame.eye.position);
      frame.add(range < NEAR ? near : far, pose, { tint: TINTS[car % TINTS.length] });
      for (let i = 0; range < WHEELS_SEEN && i < wheels.length; i++) {
        const { position, rotation } = readPose(this.wheelStates, (car * wheels.length + i) * stride + poseOffset);
        frame.add(FAR_WHEEL, { position, rotation: compose(rotation, ON_AXLE) }, wheelStyle);
      }
    }
    frame.shadowless.add(far);
  }
}
