// The drive of examples/preset_drive.c, from Node.js. Copy it beside the built binding to run it.
import { readFile } from 'node:fs/promises';
import * as kp from './kingpin.js';

await kp.load(await readFile(new URL('kingpin.wasm', import.meta.url)));
const world = kp.worldCreate(null);
kp.shapeCreate(world, kp.bodyCreate(world, {}), { kind: kp.SHAPE_PLANE }, 0);
const car = kp.presetSpawn(world, kp.PRESET_SEDAN, null);
kp.vehicleSetInput(world, car, { throttle: 1, steer: 0.125 });
for (let step = 0; step < 300; step++) kp.worldStep(world, 1 / 60);

const { speed } = kp.vehicleGetState(world, car);
console.log(`${speed.toFixed(2)} m/s, hash ${kp.worldHash(world).toString(16).padStart(16, '0')}`);
kp.worldDestroy(world);
