// Carries JavaScript values into Kingpin's WebAssembly memory and back, for the generated binding.

/** @typedef {[name: string, type: string, offset: number, length: number]} Field */
/** @typedef {['value' | 'in' | 'both' | 'return', string, any]} Argument How, what, and which. */
/**
 * @typedef {object} Codec
 * @property {number} size Bytes.
 * @property {(at: number) => any} read
 * @property {(at: number, value: any) => void} write
 * @property {Map<string, Field>} [fields]
 */

const LITTLE = true;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Record<string, any>} */
let library = {};
let view = new DataView(new ArrayBuffer(0));
let bytes = new Uint8Array(0);

export class KingpinError extends Error {
  /** @param {{code: number, line: number, message: string}} error */
  constructor(error) {
    super(error.message);
    this.name = 'KingpinError';
    /** An ERROR_ value. */
    this.code = error.code;
    /** Of the file at fault, or 0. */
    this.line = error.line;
  }
}

/** Views of a memory that has grown are empty, so this follows every call into the library. */
function followMemory() {
  if (bytes.length === 0) {
    view = new DataView(library.memory.buffer);
    bytes = new Uint8Array(library.memory.buffer);
  }
}

/** @type {(at: number, longest?: number) => string} */
function readText(at, longest = bytes.length) {
  const text = bytes.subarray(at, at + longest);
  const end = text.indexOf(0);
  return at === 0 ? '' : decoder.decode(end < 0 ? text : text.subarray(0, end));
}

/** @type {(size: number, read: Codec['read'], write: Codec['write']) => Codec} */
const scalar = (size, read, write) => ({ size, read, write });

/** @type {Record<string, Codec>} */
const codecs = {
  uint8_t: scalar(1, (at) => view.getUint8(at), (at, v) => view.setUint8(at, v)),
  uint16_t: scalar(2, (at) => view.getUint16(at, LITTLE), (at, v) => view.setUint16(at, v, LITTLE)),
  int32_t: scalar(4, (at) => view.getInt32(at, LITTLE), (at, v) => view.setInt32(at, v, LITTLE)),
  uint32_t: scalar(4, (at) => view.getUint32(at, LITTLE), (at, v) => view.setUint32(at, v, LITTLE)),
  float: scalar(4, (at) => view.getFloat32(at, LITTLE), (at, v) => view.setFloat32(at, v, LITTLE)),
  double: scalar(8, (at) => view.getFloat64(at, LITTLE), (at, v) => view.setFloat64(at, v, LITTLE)),
  uint64_t: scalar(8, (at) => view.getBigUint64(at, LITTLE),
    (at, v) => view.setBigUint64(at, BigInt(v), LITTLE)),
  handle: scalar(8, (at) => Number(view.getBigUint64(at, LITTLE)),
    (at, v) => view.setBigUint64(at, BigInt(v), LITTLE)),
  text: scalar(4, (at) => readText(view.getUint32(at, LITTLE)), () => {}),
};

/** @type {(at: number, field: Field) => any} */
function readField(at, [, type, offset, length]) {
  if (type === 'char') return readText(at + offset, length);
  const { size, read } = codecs[type];
  if (length === 0) return read(at + offset);
  return Array.from({ length }, (_, i) => read(at + offset + i * size));
}

/** @type {(at: number, field: Field, value: any) => void} */
function writeField(at, [name, type, offset, length], value) {
  if (type === 'char') {
    encoder.encodeInto(value, bytes.subarray(at + offset, at + offset + length - 1));
  } else if (length === 0) {
    codecs[type].write(at + offset, value);
  } else if (value.length > length) {
    throw new RangeError(`${name} has ${value.length} items; it holds at most ${length}`);
  } else {
    const { size, write } = codecs[type];
    for (let i = 0; i < value.length; i++) write(at + offset + i * size, value[i]);
  }
}

/**
 * Makes a struct known. `init` names the function that fills in its defaults, or is empty.
 * @type {(name: string, size: number, init: string, list: Field[]) => void}
 */
export function describe(name, size, init, list) {
  const fields = new Map(list.map((field) => [field[0], field]));
  codecs[name] = {
    size,
    fields,
    read(at) {
      /** @type {Record<string, any>} */
      const value = {};
      for (const field of list) value[field[0]] = readField(at, field);
      return value;
    },
    write(at, value) {
      if (init) library[init](at, size);
      for (const key in value) {
        const field = fields.get(key);
        if (!field) throw new TypeError(`${name} has no field ${key}`);
        writeField(at, field, value[key]);
      }
    },
  };
}

/**
 * The bytes of a struct such as 'WheelState': the stride of an array of them.
 * @type {(struct: string) => number}
 */
export function sizeOf(struct) {
  return codecs[struct].size;
}

/**
 * Where a field lies in its struct, in bytes, for reading many from one typed array.
 * @type {(struct: string, field: string) => number}
 */
export function offsetOf(struct, field) {
  const found = codecs[struct].fields?.get(field);
  if (!found) throw new TypeError(`${struct} has no field ${field}`);
  return found[2];
}

/**
 * Starts the library from the bytes of kingpin.wasm. Call it before all else.
 * @type {(file: BufferSource) => Promise<void>}
 */
export async function load(file) {
  library = (await WebAssembly.instantiate(file)).instance.exports;
  library._initialize?.();
  bytes = new Uint8Array(0);
  followMemory();
}

/** @type {(size: number, held: number[]) => number} */
function allocate(size, held) {
  const at = library.malloc(size) >>> 0;
  followMemory();
  if (at === 0) throw new RangeError(`there is no memory for an argument of ${size} bytes`);
  held.push(at);
  bytes.fill(0, at, at + size);
  return at;
}

/** @type {(array: ArrayBufferView) => Uint8Array} */
const bytesOf = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

/** @type {(argument: Argument, held: number[]) => number | bigint} */
function copyIn([way, type, given], held) {
  if (way === 'value') return codecs[type].size === 8 && type !== 'double' ? BigInt(given) : given;
  if (given === null && way !== 'return') return 0;
  const value = typeof given === 'string' ? encoder.encode(given) : given;
  if (ArrayBuffer.isView(value)) {
    const at = allocate(value.byteLength + 1, held); // Text ends with a zero byte.
    bytes.set(bytesOf(value), at);
    return at;
  }
  const { size, write, fields } = codecs[type];
  const items = Array.isArray(value) ? value : [value ?? (fields ? {} : 0)];
  const at = allocate(items.length * size + 1, held);
  items.forEach((item, i) => write(at + i * size, item));
  return at;
}

/** @type {(argument: Argument, at: number) => void} */
function copyBack([, type, value], at) {
  if (ArrayBuffer.isView(value)) {
    bytesOf(value).set(bytes.subarray(at, at + value.byteLength));
  } else if (Array.isArray(value)) {
    const { size, read } = codecs[type];
    for (let i = 0; i < value.length; i++) value[i] = read(at + i * size);
  } else if (value !== null) {
    Object.assign(value, codecs[type].read(at));
  }
}

/**
 * Calls the library. Outputs are copied back even on failure, which may report the room needed.
 * @type {(name: string, returns: 'result' | 'text' | 'value', given: Argument[]) => any}
 */
export function call(name, returns, given) {
  /** @type {number[]} */
  const held = [];
  try {
    const passed = given.map((argument) => copyIn(argument, held));
    const error = returns === 'result' ? [allocate(codecs.Error.size, held)] : [];
    const result = library[name](...passed, ...error);
    followMemory();
    given.forEach((argument, i) => argument[0] === 'both' && copyBack(argument, Number(passed[i])));
    if (returns === 'result' && result !== 0) throw new KingpinError(codecs.Error.read(error[0]));
    const last = given.length - 1;
    if (given[last]?.[0] === 'return') return codecs[given[last][1]].read(Number(passed[last]));
    if (returns === 'result') return undefined;
    return returns === 'text' ? readText(result >>> 0) : result;
  } finally {
    held.forEach((at) => library.free(at));
  }
}
