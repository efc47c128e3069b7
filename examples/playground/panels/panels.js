// Everything around the picture: the readings, the list of keys, the tabs, and dropped files.
import { LARGEST_FILE, useFile } from '../files.js';
import { CONTROLS } from '../input.js';
import * as kp from '../kingpin.js';
import { FLEET_SIZE } from '../scene/fleet.js';
import { PLACES } from '../scene/ground.js';
import { RigidVehicle } from '../scene/rigid.js';
import { flagsPanel } from './flags.js';
import { attempt, byId, element, options, tell } from './page.js';
import { Plots } from './plots.js';
import { tuningPanel } from './tuning.js';

/** @import { Cast, Scene } from '../scene/scene.js' */

const TABS = ['plots', 'tune', 'flags'];

export class Panels {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.plots = new Plots(/** @type {HTMLCanvasElement} */ (byId('plot')));
    this.cars = /** @type {HTMLSelectElement} */ (byId('cars'));
    this.tab = TABS[0];
    /** @type {Cast | null} What the controls were made for. */
    this.shown = null;
    byId('keys').append(...Object.values(CONTROLS).map(({ shown, pad, does }) =>
      element('li', {}, element('kbd', {}, shown), element('kbd', { className: 'pad' }, pad), does)));
    addEventListener('gamepadconnected', () => document.body.classList.add('gamepad'));
    for (const tab of TABS) byId(`show-${tab}`).onclick = () => this.open(tab === this.tab ? '' : tab);
    this.listenToScene();
    this.listenForFiles();
    this.open(this.tab);
  }

  listenToScene() {
    const { scene, cars } = this;
    cars.onchange = () => attempt(() => scene.drive(this.drivable()[cars.selectedIndex]));
    const places = /** @type {HTMLSelectElement} */ (byId('places'));
    places.append(...options(Object.keys(PLACES), -1));
    places.onchange = () => {
      attempt(() => scene.goTo(Object.values(PLACES)[places.selectedIndex - 1]));
      places.selectedIndex = 0;
    };
  }

  listenForFiles() {
    const picker = /** @type {HTMLInputElement} */ (byId('picker'));
    byId('open').onclick = () => picker.click();
    picker.onchange = async () => {
      await this.read([...picker.files ?? []]);
      picker.value = '';
    };
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      void this.read([...event.dataTransfer?.files ?? []]);
    });
  }

  /** @param {File[]} files */
  async read(files) {
    for (const file of files) {
      if (file.size > LARGEST_FILE) {
        tell(`${file.name}: it has ${file.size} bytes; the most is ${LARGEST_FILE}`, true);
        continue;
      }
      const buffer = await file.arrayBuffer().catch(() => null);
      if (buffer) attempt(() => useFile(this.scene, file.name, new Uint8Array(buffer)), `${file.name}: `);
      else tell(`${file.name}: it is no file that can be read`, true);
    }
  }

  /** @param {string} tab One of TABS, or empty for none. */
  open(tab) {
    this.tab = tab;
    for (const name of TABS) {
      byId(name).hidden = name !== tab;
      byId(`show-${name}`).ariaPressed = `${name === tab}`;
    }
  }

  drivable() {
    return this.scene.cast.actors.filter((actor) => actor.drives);
  }

  /** Makes the controls afresh when the cast has changed, or after a rewind. */
  refresh() {
    const { scene, shown } = this;
    const { cast } = scene;
    if (scene.rewound !== null) this.shown = { ...cast };
    if (scene.rewound !== null || cast === shown) return;
    const cars = this.drivable();
    this.cars.replaceChildren(...options(cars.map(({ name }) => name), cars.indexOf(cast.driven)));
    byId('fleet').textContent = `${cast.fleet ? 'Remove' : 'Spawn'} ${FLEET_SIZE} cars`;
    byId('tune').replaceChildren(...tuningPanel(cast.driven));
    byId('flags').replaceChildren(...flagsPanel(scene));
    this.shown = cast;
  }

  /** Called after each step, forwards or back. */
  record() {
    const { scene, plots } = this;
    if (scene.cast.driven !== this.shown?.driven) plots.samples = [];
    plots.record({ time: scene.time, wheels: scene.wheels() });
    this.refresh();
  }

  /** The driven vehicle's pedals and dents. */
  condition() {
    const { world, cast: { driven } } = this.scene;
    const { throttle, brake } = kp.vehicleGetDriverState(world, driven.vehicle);
    const dents = driven instanceof RigidVehicle ? kp.bodyGetDamageState(world, driven.body).dent_count : 0;
    const pedal = brake > throttle ? `Brake ${(100 * brake).toFixed(0)}%` : `Throttle ${(100 * throttle).toFixed(0)}%`;
    return dents ? `${pedal} · dents: ${dents}` : pedal;
  }

  /** @param {string} cameraName */
  draw(cameraName) {
    const { world, cast, time, rewound, stepMilliseconds } = this.scene;
    const { gear } = this.scene.cues();
    const { vehicles } = kp.worldGetCounts(world);
    byId('name').textContent = cast.driven.name;
    byId('speed').textContent = (3.6 * kp.vehicleGetState(world, cast.driven.vehicle).speed).toFixed(0);
    byId('status').textContent = rewound === null
      ? `${gear ? `Gear ${gear < 0 ? 'R' : gear} · ` : ''}${cameraName}` : `◀◀ ${time.toFixed(1)} s`;
    byId('controls').textContent = this.condition();
    byId('timing').textContent = `${vehicles} vehicles · step ${stepMilliseconds.toFixed(2)} ms`;
    if (this.tab === 'plots') this.plots.draw(time);
  }
}
