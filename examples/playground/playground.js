// Joins the scene to the controls, the picture, the sound and the panels.
import { CAMERA_NAMES, Camera } from './camera.js';
import { Frame } from './draw/frame.js';
import { Renderer } from './draw/renderer.js';
import { Input } from './input.js';
import * as kp from './kingpin.js';
import { ORIGIN } from './math.js';
import { attempt, byId } from './panels/page.js';
import { Panels } from './panels/panels.js';
import { BENCH_VIEW } from './scene/bench.js';
import { Scene } from './scene/scene.js';
import { Sound } from './sound.js';

/** @import { Control } from './input.js' */

const LONGEST_STEP = 1 / 30; // s: after a slower frame, time slows down.
const LONGEST_FLEET_STEP = 1 / 60; // s, so that the step time that is shown is of one rate.

export class Playground {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    const canvas = /** @type {HTMLCanvasElement} */ (gl.canvas);
    this.renderer = new Renderer(gl);
    this.scene = new Scene();
    this.camera = new Camera(canvas);
    this.sound = new Sound();
    this.panels = new Panels(this.scene);
    this.input = new Input((control) => attempt(() => this.act(control)));
    this.eye = ORIGIN;
    byId('fleet').onclick = () => attempt(() => this.toggleFleet());
    addEventListener('blur', () => kp.vehicleReleaseInput(this.scene.world, this.scene.cast.driven.vehicle));
    canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    canvas.addEventListener('webglcontextrestored', () => { this.renderer = new Renderer(gl); });
  }

  /**
   * @param {Control} control One that has just been pressed.
   * @returns {string | void} What to tell the user.
   */
  act(control) {
    const { scene, sound } = this;
    const { driven } = scene.cast;
    switch (control) {
      case 'forward': case 'back': return this.panels.tab === 'flags' ? this.panels.open('plots') : undefined;
      case 'camera': return this.camera.cycle();
      case 'nextCar': return scene.changeCars(1);
      case 'lastCar': return scene.changeCars(-1);
      case 'hitch': return scene.toggleHitch();
      case 'ramps': return scene.toggleRamps();
      case 'repair': return driven.repair(scene.placeUnderDriven());
      case 'upright': return driven.setUpright(scene.placeUnderDriven());
      case 'lights': return kp.vehicleSetHeadLights(scene.world, driven.vehicle, 1 - scene.cues().head_lights);
      case 'mute':
        sound.muted = !sound.muted;
        return sound.muted ? 'Sound off.' : 'Sound on.';
      default: return undefined;
    }
  }

  toggleFleet() {
    this.scene.toggleFleet();
    if (this.scene.cast.fleet) this.camera.overlook();
    else this.camera.settings.mode = kp.CAMERA_CHASE;
  }

  /** @param {number} dt s, above 0. */
  advance(dt) {
    const { scene, input } = this;
    input.pollGamepads();
    const driving = input.driving();
    attempt(() => (input.held('rewind') ? scene.rewind(dt) : scene.step(dt, driving)));
    this.eye = this.camera.follow(scene.cast.driven, dt, input.held('rearView') > 0);
    this.sound.play(scene.cues(), driving.throttle);
    this.panels.record();
  }

  /** @param {number} dt s since the last picture. */
  draw(dt) {
    const frame = new Frame(this.panels.tab === 'flags' ? BENCH_VIEW : this.eye);
    this.scene.draw(frame, dt);
    this.renderer.draw(frame);
    this.panels.draw(CAMERA_NAMES[this.camera.settings.mode]);
  }

  /** Kingpin steps at any rate, so each frame is one step of its own length. */
  run() {
    let before = 0;
    const onFrame = (/** @type {number} */ now) => {
      const dt = Math.min((now - before) / 1000, this.scene.cast.fleet ? LONGEST_FLEET_STEP : LONGEST_STEP);
      before = now;
      if (dt > 0) this.advance(dt);
      this.draw(dt);
      requestAnimationFrame(onFrame);
    };
    requestAnimationFrame(onFrame);
  }
}
