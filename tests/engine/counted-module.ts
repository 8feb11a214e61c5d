// Rewrites a WebAssembly module so that it counts the operations that it runs. The count covers every loop of the
// core, owes nothing to the core's own estimates, and is the same on any machine however busy.

const sections = { globals: 6, exports: 7, code: 10 };

class Reader {
  at = 0;
  constructor(readonly bytes: Uint8Array) {}

  get isDone() {
    return this.at >= this.bytes.length;
  }
  byte() {
    return this.bytes[this.at++];
  }
  /** Only unsigned numbers come out right, but any is passed. */
  number() {
    let [value, scale] = [0, 1];
    for (let byte = 128; byte >= 128; scale *= 128) {
      byte = this.byte();
      value += (byte & 127) * scale;
    }
    return value;
  }
  pass(numbers, bytes = 0) {
    for (let left = numbers; left > 0; left--) this.number();
    this.at += bytes;
  }
  take(length = this.bytes.length - this.at) {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}

/** Right as a signed number too. */
const encoded = (value) => (value < 64 ? [value] : [(value & 127) | 128, ...encoded(value >> 7)]);
const joined = (parts) => Buffer.concat(parts.map((part) => (Array.isArray(part) ? Uint8Array.from(part) : part)));
const sized = (bytes) => joined([encoded(bytes.length), bytes]);
const between = (code, first, last) => code >= first && code <= last;

const endsStraightRun = new Set([0x03, 0x04, 0x05, 0x07, 0x0b, 0x0d, 0x18, 0x19]);
const takesOneNumber = new Set([2, 3, 4, 6, 7, 8, 9, 0x0c, 0x0d, 0x10, 0x18, 0x3f, 0x40, 0x41, 0x42]);
/** Brackets, constants and moves among variables mostly become no machine code. */
const isFree = (code) =>
  [2, 3, 5, 6, 0x0b, 0x1a].includes(code) || between(code, 0x20, 0x22) || between(code, 0x41, 0x44);

/** Passes an operation's immediates, and says whether it copies or fills memory. */
function passImmediates(code, reader) {
  if (takesOneNumber.has(code) || between(code, 0x20, 0x26)) reader.pass(1);
  else if (code === 0x11 || between(code, 0x28, 0x3e)) reader.pass(2);
  else if (code === 0x0e) reader.pass(reader.number() + 1);
  else if (code === 0x43 || code === 0x44) reader.pass(0, code === 0x43 ? 4 : 8);
  else if (code === 0xfd) {
    const vector = reader.number();
    if (vector <= 11 || between(vector, 84, 93)) reader.pass(2);
    if (between(vector, 21, 34) || between(vector, 84, 91)) reader.pass(0, 1);
    if (vector === 12 || vector === 13) reader.pass(0, 16);
  } else if (code === 0xfc) {
    const kind = reader.number();
    reader.pass({ 8: 2, 9: 1, 10: 2, 11: 1 }[kind] ?? 0);
    return kind === 10 || kind === 11;
  } else if (code > 0xc4 || between(code, 0x12, 0x17) || between(code, 0x1c, 0x1f)) {
    throw new Error(`The counter does not know the operation ${code}.`);
  }
  return false;
}

function countingBody(body, counter) {
  const [count, length] = [encoded(counter), encoded(counter + 1)];
  const add = (amount) => [0x23, ...count, ...amount, 0x7c, 0x24, ...count];
  // One operation for every 8 bytes. Their number is on top of the stack.
  const addBytes = [0x24, ...length, ...add([0x23, ...length, 0xad, 0x42, 3, 0x88]), 0x23, ...length];
  const reader = new Reader(body);
  reader.pass(2 * reader.number());
  const parts = [body.subarray(0, reader.at)];
  let [start, operations] = [reader.at, 0];
  while (!reader.isDone) {
    const at = reader.at;
    const code = reader.byte();
    const movesBytes = passImmediates(code, reader);
    if (!isFree(code)) operations++;
    if (!movesBytes && !endsStraightRun.has(code)) continue;
    if (operations > 0) parts.push(add([0x42, ...encoded(operations)]));
    parts.push(body.subarray(start, at), movesBytes ? addBytes : [], body.subarray(at, reader.at));
    [start, operations] = [reader.at, 0];
  }
  return sized(joined(parts));
}

/** The module gains the export `operations`, a global of 64 bits. It must import no global itself. */
export function countingModule(bytes) {
  const reader = new Reader(bytes);
  const parts = [reader.take(8)];
  let counter = 0;
  while (!reader.isDone) {
    const id = reader.byte();
    const section = new Reader(reader.take(reader.number()));
    const extended = (more, added) => joined([encoded(section.number() + more), section.take(), added]);
    let content = section.bytes;
    if (id === sections.globals) {
      counter = new Reader(content).number();
      content = extended(2, [0x7e, 1, 0x42, 0, 0x0b, 0x7f, 1, 0x41, 0, 0x0b]);
    } else if (id === sections.exports) {
      content = extended(1, [...sized(Buffer.from("operations")), 3, ...encoded(counter)]);
    } else if (id === sections.code) {
      const bodies = Array.from({ length: section.number() }, () =>
        countingBody(section.take(section.number()), counter),
      );
      content = joined([encoded(bodies.length), ...bodies]);
    }
    parts.push([id], sized(content));
  }
  return new WebAssembly.Module(joined(parts));
}
