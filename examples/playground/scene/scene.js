// The world and all that is in it. It knows nothing of the page.
import * as kp from '../kingpin.js';
import { Y, add, poseAt, rotate, toWorld, vec } from '../math.js';
import { Bench } from './bench.js';
import { TireTraces, drawFlames } from './effects.js';
import { Fleet } from './fleet.js';
import { Ground, PLACES } from './ground.js';
import { History } from './history.js';
import { RigidVehicle } from './rigid.js';
import { STOPS_CAMERA, heightAt, isOffTheEdge } from './terrain.js';
import { toggleHitch, toggleRamps } from './towing.js';
import { Truck } from './truck.js';

/** @import { Frame } from '../draw/frame.js' */
/** @typedef {RigidVehicle | Truck} Actor */
/**
 * What the page knows of the world. It is replaced, never changed, so a rewind can bring it back.
 * @typedef {Readonly<{actors: Actor[], driven: Actor, fleet: Fleet | null, bench: Bench}>} Cast
 */

/** The paddock. The semi brings its own trailer. */
const PARKED = [
  { preset: kp.PRESET_HOTROD, name: 'Hotrod', color: 0xc8201a, x: 0, z: 0 },
  { preset: kp.PRESET_TOW_TRUCK, name: 'Tow truck', color: 0xe8a317, x: 10, z: 6 },
  { preset: kp.PRESET_CAR_TRAILER, name: 'Car trailer', color: 0x6b727c, x: 10, z: -0.5 },
  { preset: kp.PRESET_EASY_HOTROD, name: 'Easy hotrod', color: 0x6a3fc0, x: -5, z: 0 },
  { preset: kp.PRESET_SEDAN, name: 'Sedan', color: 0x1f66c0, x: -10, z: 0 },
  { preset: kp.PRESET_4X4, name: '4×4', color: 0x3f7d4a, x: -15, z: 0 },
  { preset: kp.PRESET_SKID_STEER, name: 'Skid steer', color: 0xe86a17, x: -20, z: 0 },
  { preset: kp.PRESET_ARCADE, name: 'Arcade', color: 0x18b5b0, x: -25, z: 0 },
  { preset: kp.PRESET_SEMI, name: 'Semi', color: 0xa01828, x: -36, z: 4 },
];
const TRAILER_COLOR = 0xdfe2e4;
const FILE_COLOR = 0xe0569b;
const FLEET_VIEW = poseAt(0, 0, -62, Math.PI);
const PARKING = { brake: 1, handbrake: 1 };
const REWIND_SPEED = 2; // s of the past for each s that the key is held
const ROOM_FOR_A_FILE = 12; // m
const SPACING = 5; // m between the places that are tried
const MOST_TRIES = 40;
const MOST_OVERLAPS = 8192;

/** @type {(place: kp.Pose) => kp.Pose} */
const onTheGround = ({ position: { x, z }, rotation }) => ({ position: vec(x, heightAt(x, z), z), rotation });

export class Scene {
  constructor() {
    this.world = kp.worldCreate(null);
    this.ground = new Ground(this.world);
    this.traces = new TireTraces(this.ground.terrain.marked);
    /** @type {History<Cast>} */
    this.history = new History(this.world);
    this.time = 0;
    /** @type {number | null} The time that a rewind has reached, which lies between snapshots. */
    this.rewound = null;
    this.stepMilliseconds = 0;
    const actors = PARKED.flatMap(({ preset, name, color, x, z }) =>
      this.adopt(kp.presetSpawn(this.world, preset, poseAt(x, 0, z)), name, color));
    const bench = new Bench(this.world, kp.MODEL_CONVEX, kp.COLLIDER_DEFAULTS);
    /** @type {Cast} */
    this.cast = { actors, driven: actors[0], fleet: null, bench };
    actors.forEach((actor) => this.park(actor));
    this.drive(actors[0]);
  }

  /**
   * A vehicle, and the trailer that came with it.
   * @type {(vehicle: number, name: string, color: number) => RigidVehicle[]}
   */
  adopt(vehicle, name, color) {
    const { towed } = kp.vehicleGetTowingState(this.world, vehicle);
    const trailers = towed ? this.adopt(towed, `${name} trailer`, TRAILER_COLOR) : [];
    return [new RigidVehicle(this.world, vehicle, name, color), ...trailers];
  }

  /** @param {Partial<Cast>} changes */
  recast(changes) {
    this.cast = { ...this.cast, ...changes };
  }

  rigidVehicles() {
    return this.cast.actors.filter((actor) => actor instanceof RigidVehicle);
  }

  /**
   * Puts the brakes on, but for a trailer in tow, which takes its brakes from the leader.
   * @param {Actor} actor
   */
  park(actor) {
    if (actor.vehicle === 0) return;
    const inTow = actor instanceof RigidVehicle
      ? kp.vehicleGetTowingState(this.world, actor.vehicle).tower : !actor.drives;
    kp.vehicleSetInput(this.world, actor.vehicle, inTow ? {} : PARKING);
    kp.vehicleSetOccupied(this.world, actor.vehicle, 0);
  }

  /** @param {Actor} actor */
  drive(actor) {
    this.park(this.cast.driven);
    this.recast({ driven: actor });
    kp.vehicleReleaseInput(this.world, actor.vehicle);
    kp.vehicleSetOccupied(this.world, actor.vehicle, 1);
  }

  /** @param {number} step 1 for the next vehicle that can be driven, or -1 for the one before. */
  changeCars(step) {
    const cars = this.cast.actors.filter((actor) => actor.drives);
    this.drive(cars[(cars.indexOf(this.cast.driven) + step + cars.length) % cars.length]);
  }

  /** The scenery under the driven vehicle, with its heading. */
  placeUnderDriven() {
    const { driven } = this.cast;
    const { center, pose } = kp.bodyGetState(this.world, driven.body);
    const { x, z } = rotate(pose.rotation, kp.vehicleGetDef(this.world, driven.vehicle).forward);
    const ray = { origin: add(center, Y), direction: vec(0, -1, 0), distance: 1000 };
    const { point } = kp.worldCastRay(this.world, ray, { mask: STOPS_CAMERA });
    return poseAt(center.x, point.y, center.z, Math.atan2(x, z));
  }

  /**
   * The nearest place to the side of `place` that has room for something this long.
   * @type {(place: kp.Pose, length: number, ignored?: number) => kp.Pose}
   */
  roomNear(place, length, ignored = 0) {
    for (let i = 0; ; i++) {
      const aside = (i % 2 ? -SPACING : SPACING) * Math.ceil(i / 2);
      const spot = onTheGround({ ...place, position: toWorld(place, vec(aside, 0, 0)) });
      const pose = { ...spot, position: add(spot.position, Y, 1.5) };
      const count = [0];
      const hits = new Uint8Array(MOST_OVERLAPS * kp.sizeOf('Hit'));
      kp.worldOverlap(this.world, { pose, half_extents: vec(1.6, 0.9, length / 2 + 0.5) }, 0, { ignored },
        hits, MOST_OVERLAPS, kp.sizeOf('Hit'), count);
      if (count[0] === 0 || i === MOST_TRIES) return spot;
    }
  }

  /** @param {kp.Pose} place */
  goTo(place) {
    const { driven } = this.cast;
    const here = kp.bodyGetState(this.world, driven.body).center;
    const near = Math.hypot(here.x - place.position.x, here.z - place.position.z) < driven.length;
    driven.moveTo(near ? onTheGround(place) : this.roomNear(place, driven.length, driven.body));
  }

  /** @param {Actor[]} added The first is driven, if it can be. */
  welcome(added) {
    this.recast({ actors: [...this.cast.actors, ...added] });
    added.forEach((actor) => this.park(actor));
    if (added[0].drives) this.drive(added[0]);
  }

  /** @type {(blueprint: number, name: string) => void} */
  addBlueprint(blueprint, name) {
    const place = this.roomNear(this.placeUnderDriven(), ROOM_FOR_A_FILE);
    const before = kp.snapshotCreate();
    kp.snapshotTake(this.world, before);
    try {
      const added = this.adopt(kp.blueprintSpawn(this.world, blueprint, place), name, FILE_COLOR);
      added[0].moveTo(place);
      this.welcome(added);
    } catch (error) {
      kp.snapshotRestore(this.world, before); // Leaves no half-fitted vehicle behind.
      throw error;
    } finally {
      kp.snapshotDestroy(before);
    }
  }

  /** @type {(truck: number, name: string) => void} */
  addTruck(truck, name) {
    this.welcome([new Truck(this.world, truck, name, this.roomNear(this.placeUnderDriven(), ROOM_FOR_A_FILE))]);
  }

  toggleHitch() {
    const { driven } = this.cast;
    if (driven instanceof Truck) return driven.toggleHooks();
    const message = toggleHitch(driven, this.rigidVehicles());
    this.rigidVehicles().filter((actor) => !actor.drives).forEach((trailer) => this.park(trailer));
    return message;
  }

  toggleRamps() {
    return toggleRamps(this.cast.driven.pose().position, this.rigidVehicles());
  }

  toggleFleet() {
    const { fleet } = this.cast;
    fleet?.destroy();
    if (!fleet) this.goTo(FLEET_VIEW);
    this.recast({ fleet: fleet ? null : new Fleet(this.world) });
  }

  /** @param {number} model A MODEL_ kind. */
  setBenchModel(model) {
    const { flags } = this.cast.bench;
    this.cast.bench.destroy();
    this.recast({ bench: new Bench(this.world, model, flags) });
  }

  /** The wheels of the driven vehicle. */
  wheels() {
    const { vehicle } = this.cast.driven;
    const { wheel_count: length } = kp.vehicleGetState(this.world, vehicle);
    return Array.from({ length }, (_, i) => kp.wheelGetState(this.world, vehicle, i));
  }

  cues() {
    return kp.vehicleGetCuesState(this.world, this.cast.driven.vehicle);
  }

  /** @type {(dt: number, input: Partial<kp.VehicleInput>) => void} */
  step(dt, input) {
    const { world, cast } = this;
    this.rewound = null;
    this.history.record(this.time, cast);
    kp.vehicleSetInput(world, cast.driven.vehicle, input);
    this.ground.beforeStep(this.time, dt);
    const start = performance.now();
    kp.worldStep(world, dt);
    this.stepMilliseconds += (performance.now() - start - this.stepMilliseconds) / 10;
    this.time += dt;
    this.traces.record(this.time, this.wheels());
    if (isOffTheEdge(cast.driven.pose().position)) this.goTo(PLACES.Start);
  }

  /** @param {number} dt s for which the key has been held since the last call. */
  rewind(dt) {
    this.rewound = (this.rewound ?? this.time) - REWIND_SPEED * dt;
    const moment = this.history.rewindTo(this.rewound);
    if (!moment) return;
    ({ time: this.time, cast: this.cast } = moment);
    this.traces.rewindTo(this.time);
  }

  /** @type {(frame: Frame, dt: number) => void} */
  draw(frame, dt) {
    const { actors, driven, fleet, bench } = this.cast;
    for (const actor of actors) {
      if (actor instanceof Truck) actor.draw(frame);
      else actor.draw(frame, dt, kp.vehicleGetTowingState(this.world, actor.vehicle).leader === driven.vehicle);
    }
    fleet?.draw(frame);
    bench.draw(frame);
    this.ground.draw(frame);
    this.traces.draw(frame, this.time);
    drawFlames(frame, this.cues(), this.time);
  }
}
