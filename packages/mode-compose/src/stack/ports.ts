import { isFields } from "@nerviz/basics";

const SHORT = /^(?:(?:\[?(.*?)\]?:)?([\d-]*):)?([\d-]+)(?:\/(\w*))?$/;
const EVERY_ADDRESS = ["", "0.0.0.0", "::"];
const HIGHEST_PORT = 65_535;

/** A port on the host. */
export interface Binding {
  /** Empty for every address. */
  readonly address: string;
  /** Absent where Docker picks one: none is given, or a range for a single target. */
  readonly published?: number;
  readonly protocol: string;
}

export interface Port extends Binding {
  readonly target: number;
}

/** The short or the long syntax. A range gives a port for each of its numbers, and what is neither gives none. */
export function parsePorts(entry: unknown, text: (value: unknown) => string): Port[] {
  const [address = "", published = "", target = "", protocol = ""] = isFields(entry)
    ? [entry.host_ip, entry.published, entry.target, entry.protocol].map(text)
    : (SHORT.exec(text(entry).trim())?.slice(1) ?? []);
  const [onHost, inside] = [rangeOf(published), rangeOf(target)];
  return inside.map((number, index) => ({
    address,
    published: onHost.length === inside.length ? onHost[index] : undefined,
    target: number,
    protocol: protocol.toLowerCase() || "tcp",
  }));
}

export function collide(a: Binding, b: Binding): boolean {
  if (a.published === undefined || a.published !== b.published || a.protocol !== b.protocol) return false;
  if (a.address === b.address || !a.address || !b.address) return true;
  const isSameFamily = a.address.includes(":") === b.address.includes(":");
  return isSameFamily && [a, b].some(({ address }) => EVERY_ADDRESS.includes(address));
}

function rangeOf(text: string): number[] {
  const [first = 0, last = first] = text.split("-").map(Number);
  if (!(first >= 1 && last <= HIGHEST_PORT)) return [];
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
