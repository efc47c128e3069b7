// Draws a frame with WebGL2: a shadow map, the solids, the sky, and what is see-through.
import { toWorld, unit, vec } from '../math.js';
import { INSTANCE_FLOATS } from './frame.js';
import { VERTEX_FLOATS } from './mesh.js';
import * as shaders from './shaders.js';

/** @import { Frame } from './frame.js' */

const SUN = unit(vec(-0.6, 0.68, -0.3));
const FIELD_OF_VIEW = 0.95; // rad, from top to bottom
const SHADOW_TEXELS = 2048;
const SHADOW_AHEAD = 26; // m from the eye to the middle of the shadow map
const MOST_PIXEL_RATIO = 2;
const FLOAT_BYTES = 4;
const VEIL_FLOATS = 9;

/** @type {(gl: WebGL2RenderingContext, sources: string[]) => WebGLProgram} */
function link(gl, sources) {
  const program = gl.createProgram();
  const logs = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((stage, i) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, sources[i]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return gl.getShaderInfoLog(shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`a shader does not build: ${logs.join('')}${gl.getProgramInfoLog(program)}`);
  }
  return program;
}

export class Renderer {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.shadow = link(gl, shaders.SHADOW);
    this.solid = link(gl, shaders.SOLID);
    this.sky = link(gl, shaders.SKY);
    this.veil = link(gl, shaders.VEIL);
    /** @type {Map<Float32Array, WebGLBuffer>} The meshes of the last frame. */
    this.buffers = new Map();
    this.stream = gl.createBuffer();
    this.solidLayout = gl.createVertexArray();
    this.veilLayout = gl.createVertexArray();

    const depths = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, depths);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_TEXELS, SHADOW_TEXELS);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    this.shadowTarget = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowTarget);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depths, 0);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { gl } = this;
    const canvas = /** @type {HTMLCanvasElement} */ (gl.canvas);
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((n) => Math.ceil(n * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.upload(frame);

    this.target(this.shadowTarget, SHADOW_TEXELS, SHADOW_TEXELS);
    this.use(this.shadow, frame);
    this.drawSolids(frame, frame.shadowless);

    this.target(null, width, height);
    gl.enable(gl.CULL_FACE);
    this.use(this.solid, frame);
    this.drawSolids(frame, new Set());
    gl.disable(gl.CULL_FACE);
    this.use(this.sky, frame);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    this.use(this.veil, frame);
    this.drawVeils(frame.veils);
  }

  /**
   * Sends the meshes that are new, and forgets those that are no longer drawn.
   * @param {Frame} frame
   */
  upload(frame) {
    const { gl, buffers } = this;
    for (const [mesh, buffer] of buffers) {
      if (!frame.solids.has(mesh) && buffers.delete(mesh)) gl.deleteBuffer(buffer);
    }
    for (const mesh of frame.solids.keys()) {
      if (buffers.has(mesh)) continue;
      const buffer = gl.createBuffer();
      buffers.set(mesh, buffer);
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, mesh, gl.STATIC_DRAW);
    }
    this.fill(Array.prototype.concat(...frame.solids.values()));
  }

  /** @param {number[]} floats */
  fill(floats) {
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, this.stream);
    this.gl.bufferData(this.gl.ARRAY_BUFFER, new Float32Array(floats), this.gl.STREAM_DRAW);
  }

  /** @type {(target: WebGLFramebuffer | null, width: number, height: number) => void} */
  target(target, width, height) {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, target);
    this.gl.viewport(0, 0, width, height);
    this.gl.clear(this.gl.DEPTH_BUFFER_BIT);
  }

  /** @type {(program: WebGLProgram, frame: Frame) => void} */
  use(program, { eye, beam }) {
    const { gl } = this;
    gl.useProgram(program);
    const vectors = {
      eye: eye.position,
      sun: SUN,
      shadowCenter: toWorld(eye, vec(0, 0, -SHADOW_AHEAD)),
      beamPosition: beam.position,
      beamDirection: beam.direction,
    };
    for (const [name, { x, y, z }] of Object.entries(vectors)) {
      gl.uniform3f(gl.getUniformLocation(program, name), x, y, z);
    }
    const { x, y, z, w } = eye.rotation;
    gl.uniform4f(gl.getUniformLocation(program, 'eyeRotation'), x, y, z, w);
    const focal = 1 / Math.tan(FIELD_OF_VIEW / 2);
    const aspect = gl.canvas.width / gl.canvas.height;
    gl.uniform2f(gl.getUniformLocation(program, 'focal'), focal / aspect, focal);
  }

  /**
   * Points attributes, from `first` on, at the bound buffer.
   * @type {(first: number, sizes: number[], start: number, divisor: number) => void}
   */
  point(first, sizes, start, divisor) {
    const { gl } = this;
    const stride = sizes.reduce((sum, size) => sum + size) * FLOAT_BYTES;
    let offset = start;
    sizes.forEach((size, i) => {
      gl.enableVertexAttribArray(first + i);
      gl.vertexAttribPointer(first + i, size, gl.FLOAT, false, stride, offset * FLOAT_BYTES);
      gl.vertexAttribDivisor(first + i, divisor);
      offset += size;
    });
  }

  /** @type {(frame: Frame, skipped: Set<Float32Array>) => void} */
  drawSolids(frame, skipped) {
    const { gl } = this;
    gl.bindVertexArray(this.solidLayout);
    let start = 0;
    for (const [mesh, { length }] of frame.solids) {
      if (!skipped.has(mesh)) {
        gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers.get(mesh) ?? null);
        this.point(0, [3, 4], 0, 0);
        gl.bindBuffer(gl.ARRAY_BUFFER, this.stream);
        this.point(2, [3, 4, 3, 3, 3], start, 1);
        gl.drawArraysInstanced(gl.TRIANGLES, 0, mesh.length / VERTEX_FLOATS, length / INSTANCE_FLOATS);
      }
      start += length;
    }
  }

  /** @param {number[]} veils */
  drawVeils(veils) {
    const { gl } = this;
    gl.bindVertexArray(this.veilLayout);
    this.fill(veils);
    this.point(0, [3, 4, 2], 0, 0);
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    gl.drawArrays(gl.TRIANGLES, 0, veils.length / VEIL_FLOATS);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
  }
}
