import { BlockList, isIPv6 } from "node:net";
import { attempt } from "../attempt.ts";

/** `loopback` includes the unspecified address, which also leads to this machine. `special` is never a server's. */
export type AddressKind = "loopback" | "link-local" | "special" | "private" | "public";

/** The first that matches counts. The cloud metadata services that lie in private ranges count as link-local. */
const RANGES: ReadonlyArray<readonly [AddressKind, string]> = [
  ["loopback", "127.0.0.0/8 0.0.0.0/8 ::1/128 ::/128"],
  ["link-local", "169.254.0.0/16 fe80::/10 fd00:ec2::/32 fd20:ce::254/128 100.100.100.200/32 168.63.129.16/32"],
  ["special", "224.0.0.0/3 192.0.0.0/24 ff00::/8 2001::/32 64:ff9b:1::/48"],
  ["private", "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 198.18.0.0/15 fc00::/7 fec0::/10"],
];

/** IPv6 prefixes that carry an IPv4 address, with the group where it starts: mapped, translated, old style, NAT64, 6to4. */
const CARRIERS: ReadonlyArray<readonly [ranges: string, group: number]> = [
  ["::ffff:0:0/96 ::ffff:0:0:0/96 ::/96 64:ff9b::/96", 6],
  ["2002::/16", 1],
];

const familyOf = (address: string): "ipv4" | "ipv6" => (address.includes(":") ? "ipv6" : "ipv4");

/** Whether an address lies in a range such as `10.0.0.0/8`. A malformed range holds none. */
export const isInRange = (range: string, address: string): boolean =>
  attempt(() => {
    const [, start = "", bits] = /^(.+)\/(\d+)$/.exec(range) ?? [];
    const list = new BlockList();
    list.addSubnet(start, Number(bits), familyOf(start));
    return list.check(address, familyOf(address));
  }) ?? false;

/** Only the ranges of its own family count, since a `BlockList` also finds an IPv4 address in a mapped range. */
const isIn = (ranges: string, address: string): boolean =>
  ranges.split(" ").some((range) => familyOf(range) === familyOf(address) && isInRange(range, address));

/**
 * One spelling for each host: lower case, ASCII, no final dot, IPv4 in four decimal parts, IPv6 short and without
 * brackets. `undefined` for what is neither a name nor an address.
 */
export const canonicalHost = (typed: string): string | undefined => {
  const bare = typed.replace(/^\[(.*)\]$/, "$1");
  const isV6 = bare.includes(":") && isIPv6(bare);
  if (!isV6 && /[\s\p{Cc}/\\?#@:%[\]]/u.test(typed)) return undefined;
  const url = `http://${isV6 ? `[${bare.replace(/%.*/, "")}]` : typed}`;
  if (!URL.canParse(url)) return undefined;
  const { hostname } = new URL(url);
  if (isV6) return hostname.slice(1, -1);
  const name = hostname.replace(/\.$/, "");
  return name.length <= 253 && name.split(".").every((label) => /^[\w-]{1,63}$/.test(label)) ? name : undefined;
};

/** Whether a name is one that always means this machine. `host` is spelled by `canonicalHost`. */
export const isLocalhost = (host: string): boolean => /(^|\.)localhost$/.test(host);

const carriedAddress = (address: string): string | undefined => {
  const group = CARRIERS.find(([ranges]) => isIn(ranges, address))?.[1];
  if (group === undefined) return undefined;
  const [head = [], tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  const numbers = groups.slice(group, group + 2).map((hex) => Number.parseInt(hex, 16));
  return numbers.flatMap((number) => [number >> 8, number & 255]).join(".");
};

/** Where an address leads, in any spelling. `undefined` for a name. */
export const addressKind = (host: string): AddressKind | undefined => {
  const address = canonicalHost(host);
  if (address === undefined || !/:|^[\d.]+$/.test(address)) return undefined;
  const own = RANGES.find(([, ranges]) => isIn(ranges, address))?.[0];
  return own ?? addressKind(carriedAddress(address) ?? "") ?? "public";
};
