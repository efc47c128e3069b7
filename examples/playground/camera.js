// The library's camera, with its offsets fitted to the vehicle, and the mouse for its orbit.
import * as kp from './kingpin.js';
import { add, clamp, vec } from './math.js';
import { STOPS_CAMERA } from './scene/terrain.js';
import { Truck } from './scene/truck.js';

/** @import { Actor } from './scene/scene.js' */

export const CAMERA_NAMES = ['Chase', 'First person', 'Orbit'];

const USUAL_LENGTH = 4; // m of the vehicle that the default offsets suit
const DRAG_RATE = 0.006; // rad a pixel
const ZOOM_RATE = 0.001; // of the distance, a pixel

export class Camera {
  /** @param {HTMLElement} surface */
  constructor(surface) {
    /** @type {kp.Camera} */
    this.settings = /** @type {kp.Camera} */ ({});
    kp.cameraInit(this.settings, kp.sizeOf('Camera'));
    Object.assign(this.settings, { mask: STOPS_CAMERA, chase_pitch: -0.25, orbit_yaw: 2.4 });
    /** @type {Actor | null} */
    this.subject = null;
    surface.addEventListener('pointermove', (event) => {
      if (event.buttons === 1) this.orbit(event.movementX, event.movementY);
    });
    surface.addEventListener('wheel', (event) => {
      const { settings } = this;
      settings.orbit_distance = clamp(settings.orbit_distance * Math.exp(ZOOM_RATE * event.deltaY), 2, 150);
    }, { passive: true });
  }

  /** @type {(x: number, y: number) => void} */
  orbit(x, y) {
    const { settings } = this;
    if (settings.mode !== kp.CAMERA_MANUAL) Object.assign(settings, { mode: kp.CAMERA_MANUAL, orbit_yaw: 0 });
    settings.orbit_yaw = (settings.orbit_yaw - DRAG_RATE * x) % (2 * Math.PI);
    settings.orbit_pitch = clamp(settings.orbit_pitch - DRAG_RATE * y, -1.5, 0.3);
  }

  /** Looks ahead from high above the vehicle. */
  overlook() {
    Object.assign(this.settings, { mode: kp.CAMERA_MANUAL, orbit_yaw: 0, orbit_pitch: -0.42, orbit_distance: 38 });
  }

  cycle() {
    kp.cameraCycle(this.settings);
  }

  /** @param {Actor} actor */
  fit(actor) {
    const { world, vehicle, seat } = actor;
    const towing = !(actor instanceof Truck) && kp.vehicleGetTowingState(world, vehicle).towed !== 0;
    const size = clamp(actor.length / USUAL_LENGTH, 0.7, 5);
    const room = size * (towing ? (seat.y > 2.5 ? 2.3 : 1.4) : 1);
    const middle = actor instanceof Truck ? actor.foot : vec(0, 0, 0);
    Object.assign(this.settings, {
      seat,
      rear_seat: add(seat, vec(-seat.x + middle.x, 0.9, 2)),
      chase_pivot: add(middle, vec(0, 1 + 1.2 * room, 0)),
      chase_distance: 3 + 5.5 * room,
      orbit_pivot: add(middle, vec(0, 0.8 * size, 0)),
    });
    if (actor !== this.subject) Object.assign(this.settings, { following: 0, orbit_distance: 7 * size });
    this.subject = actor;
  }

  /** @type {(actor: Actor, dt: number, rearView: boolean) => kp.Pose} */
  follow(actor, dt, rearView) {
    this.fit(actor);
    this.settings.rear_view = rearView ? 1 : 0;
    return kp.cameraUpdate(actor.world, actor.vehicle, this.settings, dt, 1).pose;
  }
}
