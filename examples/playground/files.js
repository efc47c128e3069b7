// Truck, vehicle and tire files in, and a vehicle file out.
import * as kp from './kingpin.js';
import { upTo } from './math.js';
import { ifFitted } from './scene/fitted.js';
import { RigidVehicle, inWorkshop, wheelDefs } from './scene/rigid.js';

/** @import { Scene } from './scene/scene.js' */

export const LARGEST_FILE = 16 * 2 ** 20; // bytes
const TRUCK_ENDING = /\.(truck|trailer|load|car)$/i;
const WARNINGS_SHOWN = 4;
const WARNING_BYTES = 2048;

/** @type {(bytes: Uint8Array) => string} */
const textOf = (bytes) => new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));

/** @type {(scene: Scene, name: string, bytes: Uint8Array) => string[]} */
function useTruck(scene, name, bytes) {
  const truck = kp.truckRead(bytes, bytes.length, null);
  try {
    const info = kp.truckGetInfo(truck);
    /** @type {kp.TruckWarning[]} */
    const warnings = new Array(info.warning_count).fill({});
    kp.truckGetWarnings(truck, warnings, warnings.length, kp.sizeOf('TruckWarning'), [0]);
    scene.addTruck(truck, info.title || name);
    const more = info.warning_count + info.unlisted_warnings - WARNINGS_SHOWN;
    return [`added ${info.title || 'it'}.`,
      ...warnings.slice(0, WARNINGS_SHOWN).map(({ line, message }) => `line ${line}: ${message}`),
      ...(more > 0 ? [`and ${more} more warnings`] : [])];
  } finally {
    kp.truckDestroy(truck);
  }
}

/** @type {(scene: Scene, name: string, bytes: Uint8Array) => string[]} */
function useVehicle(scene, name, bytes) {
  const blueprint = kp.blueprintRead(bytes, bytes.length);
  try {
    scene.addBlueprint(blueprint, name.replace(/(?<=.)\.[^.]*$/, ''));
    return ['added.'];
  } finally {
    kp.blueprintDestroy(blueprint);
  }
}

/** @type {(scene: Scene, name: string, bytes: Uint8Array) => string[]} */
function useTire({ world, cast: { driven } }, _, bytes) {
  const [def, warnings] = [{}, new Uint8Array(WARNING_BYTES)];
  kp.tireDefRead(bytes, bytes.length, def, warnings, warnings.length);
  if (!(driven instanceof RigidVehicle) || driven.wheels.length === 0) {
    return [`not fitted: ${driven.name} has no wheels that take a tire model.`];
  }
  const tire = kp.tireCreate(world, def);
  wheelDefs(world, driven.vehicle).forEach((wheel, i) => kp.wheelSetDef(world, driven.vehicle, i, { ...wheel, tire }));
  return [`fitted to ${driven.name}.`, ...textOf(warnings).split('\n').filter(Boolean).slice(0, WARNINGS_SHOWN)];
}

/**
 * Uses a file as its ending says, and returns what to tell of it. Throws the reader's error.
 * @type {(scene: Scene, name: string, bytes: Uint8Array) => string}
 */
export function useFile(scene, name, bytes) {
  const use = TRUCK_ENDING.test(name) ? useTruck : /\.tir$/i.test(name) ? useTire : useVehicle;
  return use(scene, name, bytes).join('\n');
}

/** @type {(from: RigidVehicle, world: number, vehicle: number) => void} */
function copyTuning(from, world, vehicle) {
  /** @type {Map<number, number>} */
  const tires = new Map([[0, 0]]);
  wheelDefs(from.world, from.vehicle).forEach((wheel, i) => {
    const tire = tires.get(wheel.tire) ?? kp.tireCreate(world, kp.tireGetDef(from.world, wheel.tire));
    tires.set(wheel.tire, tire);
    kp.wheelSetDef(world, vehicle, i, { ...wheel, tire });
  });
  const driveline = ifFitted(() => kp.vehicleGetDrivelineState(from.world, from.vehicle));
  for (const axle of upTo(driveline?.axle_count ?? 0)) {
    kp.vehicleSetAxle(world, vehicle, axle, kp.vehicleGetAxle(from.world, from.vehicle, axle));
  }
  kp.vehicleSetDriver(world, vehicle, kp.vehicleGetDriver(from.world, from.vehicle));
}

/**
 * The text of a vehicle as it is tuned now, but whole, and without the panels that the page added.
 * @param {RigidVehicle} actor
 */
export function vehicleFile(actor) {
  const blueprint = inWorkshop(actor.blueprint, (world, vehicle) => {
    copyTuning(actor, world, vehicle);
    return kp.blueprintFromVehicle(world, vehicle);
  });
  try {
    const length = [0n];
    kp.blueprintWrite(blueprint, null, 0, length);
    const text = new Uint8Array(Number(length[0]) + 1);
    kp.blueprintWrite(blueprint, text, text.length, length);
    return textOf(text);
  } finally {
    kp.blueprintDestroy(blueprint);
  }
}
