// Starts the playground, or says why it cannot. With ?paused in the address no frames run by
// themselves, and a script steps and draws `window.playground`.
import * as kp from './kingpin.js';
import { byId } from './panels/page.js';
import { Playground } from './playground.js';

async function start() {
  const gl = /** @type {HTMLCanvasElement} */ (byId('view')).getContext('webgl2', { alpha: false });
  if (!gl) throw new Error('it needs WebGL2, which this browser does not offer');
  const response = await fetch(new URL('kingpin.wasm', import.meta.url));
  if (!response.ok) throw new Error(`kingpin.wasm did not load (${response.status})`);
  await kp.load(await response.arrayBuffer());
  const playground = new Playground(gl);
  Object.assign(window, { playground });
  if (!new URLSearchParams(location.search).has('paused')) playground.run();
}

try {
  await start();
  byId('cover').hidden = true;
} catch (error) {
  byId('cover').textContent = `The playground cannot start: ${error instanceof Error ? error.message : error}.`;
}
