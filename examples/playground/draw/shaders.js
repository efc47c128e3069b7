// GLSL. Positions are taken from the eye, which keeps the normals of far faces precise.
import { Finish } from './mesh.js';

const COMMON = `#version 300 es
precision highp float;
precision highp sampler2DShadow;
uniform vec3 eye, sun, shadowCenter;
uniform vec4 eyeRotation;
uniform vec2 focal;
const float NEAR = 0.15, FAR = 2000.0;
const float SHADOW_REACH = 40.0, SHADOW_DEPTH = 200.0; // m to each side of the centre
const vec3 HORIZON = vec3(0.66, 0.76, 0.88), ZENITH = vec3(0.10, 0.27, 0.68);
const vec3 SUNLIGHT = vec3(1.75, 1.58, 1.30);

vec3 rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

vec4 project(vec3 fromEye) {
  vec3 p = rotate(vec4(-eyeRotation.xyz, eyeRotation.w), fromEye);
  return vec4(p.xy * focal, (p.z * (FAR + NEAR) + 2.0 * FAR * NEAR) / (NEAR - FAR), -p.z);
}

vec3 seenFromSun(vec3 world) {
  vec3 across = normalize(cross(vec3(0, 1, 0), sun));
  mat3 axes = mat3(across, cross(sun, across), -sun);
  // The centre moves in whole blocks of texels, so that edges do not crawl.
  const float SNAP = SHADOW_REACH / 32.0;
  vec3 p = world * axes - floor(shadowCenter * axes / SNAP) * SNAP;
  return p / vec3(SHADOW_REACH, SHADOW_REACH, SHADOW_DEPTH);
}

float hash(vec2 p) {
  vec3 q = fract(p.xyx * 0.1031);
  q += dot(q, q.yzx + 33.33);
  return fract((q.x + q.y) * q.z);
}

float noise(vec2 p) {
  vec2 cell = floor(p), f = smoothstep(0.0, 1.0, fract(p));
  return mix(mix(hash(cell), hash(cell + vec2(1, 0)), f.x),
             mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), f.x), f.y);
}

vec3 sky(vec3 way) { return mix(HORIZON, ZENITH, pow(clamp(way.y, 0.0, 1.0), 0.55)); }

vec3 toScreen(vec3 light) {
  vec3 exposed = pow(1.0 - exp(-1.35 * light), vec3(1.0 / 2.2));
  return mix(exposed, smoothstep(0.0, 1.0, exposed), 0.45);
}
`;

const INSTANCED = `
layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 look;
layout(location = 2) in vec3 position;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec3 scale;
layout(location = 5) in vec3 tint;
layout(location = 6) in vec3 lamps;
vec3 placed() { return position + rotate(rotation, corner * scale); }
`;

export const SHADOW = [`${COMMON}${INSTANCED}
void main() { gl_Position = vec4(seenFromSun(placed()), 1); }`, `${COMMON}
void main() {}`];

export const SOLID = [`${COMMON}${INSTANCED}
out vec3 fromEye, inShadowMap;
flat out vec3 color, traits; // Gloss, glow and grain.
void main() {
  int finish = int(look.w);
  bool tinted = finish == ${Finish.TINTED} || finish == ${Finish.PAINT};
  bool lamp = finish >= ${Finish.HEAD_LAMP} && finish <= ${Finish.REVERSE_LAMP};
  color = tinted ? look.rgb * tint : look.rgb;
  traits = vec3(finish == ${Finish.GLOSS} || finish == ${Finish.PAINT},
                lamp ? lamps[clamp(finish - ${Finish.HEAD_LAMP}, 0, 2)] : 0.0,
                finish == ${Finish.GROUND});
  fromEye = placed() - eye;
  inShadowMap = seenFromSun(placed());
  gl_Position = project(fromEye);
}`, `${COMMON}
uniform sampler2DShadow shadowMap;
uniform vec3 beamPosition, beamDirection;
in vec3 fromEye, inShadowMap;
flat in vec3 color, traits;
out vec4 pixel;

float sunshine(vec3 normal) {
  vec3 p = inShadowMap + seenFromSun(0.09 * normal) - seenFromSun(vec3(0));
  float edge = smoothstep(0.8, 1.0, max(abs(p.x), abs(p.y)));
  p = p * 0.5 + 0.5 - vec3(0, 0, 0.0001);
  vec3 tap = vec3(0.6, -0.6, 0) / float(textureSize(shadowMap, 0).x);
  float lit = texture(shadowMap, p + tap.xxz) + texture(shadowMap, p + tap.xyz) +
              texture(shadowMap, p + tap.yxz) + texture(shadowMap, p + tap.yyz);
  return mix(lit / 4.0, 1.0, edge);
}

float headLight(vec3 world, vec3 normal) {
  vec3 ray = world - beamPosition;
  float cone = smoothstep(0.88, 0.98, dot(normalize(ray), beamDirection));
  return cone * (0.4 + 0.6 * abs(dot(normal, normalize(ray)))) * 14.0 / (1.0 + dot(ray, ray) / 90.0);
}

void main() {
  vec3 normal = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
  vec3 world = fromEye + eye, way = normalize(fromEye);
  float range = length(fromEye), lit = sunshine(normal);
  float grain = 0.3 * (noise(world.xz * 0.23) - 0.5) +
                0.22 * (noise(world.xz * 19.0) - 0.5) / (1.0 + range * range / 200.0);
  vec3 ambient = mix(vec3(0.20, 0.19, 0.17), vec3(0.36, 0.44, 0.58), normal.y * 0.5 + 0.5);
  vec3 light = ambient + SUNLIGHT * lit * max(dot(normal, sun), 0.0) +
               vec3(1.0, 0.9, 0.65) * headLight(world, normal) + 14.0 * traits.y;
  light *= color * (1.0 + traits.z * grain);
  vec3 mirrored = reflect(way, normal);
  float fresnel = 0.02 + 0.25 * pow(1.0 - abs(dot(way, normal)), 5.0);
  light += traits.x * (fresnel * sky(mirrored) +
                       lit * SUNLIGHT * pow(max(dot(mirrored, sun), 0.0), 60.0));
  pixel = vec4(toScreen(mix(HORIZON, light, exp(-pow(range / 1300.0, 1.5)))), 1);
}`];

export const SKY = [`${COMMON}
out vec3 ray;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  ray = rotate(eyeRotation, vec3(corner / focal, -1));
  gl_Position = vec4(corner, 1, 1);
}`, `${COMMON}
in vec3 ray;
out vec4 pixel;
void main() {
  vec3 way = normalize(ray);
  vec2 p = 2.0 * way.xz / (abs(way.y) + 0.12);
  float cloud = 0.6 * noise(p) + 0.28 * noise(p * 2.7) + 0.12 * noise(p * 7.0);
  float cover = smoothstep(0.55, 0.85, cloud) * smoothstep(0.02, 0.2, way.y);
  float facing = max(dot(way, sun), 0.0);
  vec3 glare = SUNLIGHT * (0.2 * pow(facing, 12.0) + 6.0 * pow(facing, 1500.0));
  pixel = vec4(toScreen(mix(sky(way), vec3(1.5), cover) + glare), 1);
}`];

export const VEIL = [`${COMMON}
layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 look;
layout(location = 2) in vec2 place;
out vec4 color;
out vec2 fromMiddle;
void main() {
  color = look;
  fromMiddle = place;
  gl_Position = project(corner - eye);
}`, `${COMMON}
in vec4 color;
in vec2 fromMiddle;
out vec4 pixel;
void main() { pixel = color * (1.0 - smoothstep(0.0, 1.0, length(fromMiddle))); }`];
