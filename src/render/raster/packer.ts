const CLUSTER_BYTES = 80;

/** Numbers a cluster's points or planes in the order that they are first met. */
export class Numbering {
  members: number[] = [];
  private readonly numbers: Uint8Array;

  constructor(count: number) {
    this.numbers = new Uint8Array(count);
  }

  restart(): void {
    this.members = [];
  }

  of(member: number): number {
    const known = this.numbers[member];
    if (known >= this.members.length || this.members[known] !== member)
      this.numbers[member] = this.members.push(member) - 1;
    return this.numbers[member];
  }
}

/** Writes clusters: all their headers first, and then each body. */
export class Packer {
  /** More than the largest body. */
  private static readonly ROOM = 16384;
  bytes = new Uint8Array(0);
  floats = new Float32Array(0);
  size: number;
  private cluster = 0;

  constructor(clusters: number) {
    this.size = clusters * CLUSTER_BYTES;
  }

  beginCluster(
    points: Float32Array,
    members: readonly number[],
    cone: readonly number[],
    counts: readonly number[],
  ): void {
    this.size = 16 * Math.ceil(this.size / 16);
    if (this.size + Packer.ROOM > this.bytes.length) {
      const grown = new Uint8Array(2 * this.size + Packer.ROOM);
      grown.set(this.bytes);
      [this.bytes, this.floats] = [grown, new Float32Array(grown.buffer)];
    }
    const header = CLUSTER_BYTES * this.cluster++;
    for (let axis = 0; axis < 3; axis++) {
      let [low, high] = [Infinity, -Infinity];
      for (const point of members) {
        low = Math.min(low, points[3 * point + axis]);
        high = Math.max(high, points[3 * point + axis]);
      }
      this.floats[header / 4 + axis] = (low + high) / 2;
      this.floats[header / 4 + 4 + axis] = (high - low) / 2;
    }
    this.floats.set(cone, header / 4 + 8);
    new Uint32Array(this.bytes.buffer, header + 48, 8).set([this.size, ...counts]);
  }

  addPoints(points: Float32Array, members: readonly number[]): void {
    for (const point of members) {
      for (let axis = 0; axis < 3; axis++) this.floats[this.size / 4 + axis] = points[3 * point + axis];
      this.size += 12;
    }
  }

  addFour(a: number, b: number, c: number, d: number): void {
    this.bytes[this.size++] = a;
    this.bytes[this.size++] = b;
    this.bytes[this.size++] = c;
    this.bytes[this.size++] = d;
  }
}
