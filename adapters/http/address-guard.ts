import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { SourceError } from "../../core/errors.js";

export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

export const systemResolver: Resolver = (hostname) => lookup(hostname, { all: true });

const LOCAL_NAME = /^[^.]+$|\.(?:localhost|local|internal|home\.arpa)$/;

/** The host of a URL, without an IPv6 address's brackets or a name's final dot. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, "");
}

export function isLoopback(host: string): boolean {
  return host === "localhost" || (isIP(host) !== 0 && ipaddr.process(host).range() === "loopback");
}

function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  const isGlobal = parsed.kind() === "ipv4" || parsed.match(ipaddr.parseCIDR("2000::/3"));
  return isGlobal && parsed.range() === "unicast";
}

function refusal(host: string): SourceError {
  return new SourceError(`${host} is a private address. To allow it, list it in BENCHCARD_ALLOWED_HOSTS.`, {
    code: "private_address",
  });
}

/** Refuses what needs no look-up: a private address written out, or a name that only a local network knows. */
export function refusePrivateName(host: string): void {
  if (isIP(host) ? !isPublicAddress(host) : LOCAL_NAME.test(host)) throw refusal(host);
}

/** Refuses a host that is, or resolves to, a private address. A name that does not resolve here passes. */
export async function refusePrivateHost(url: URL, resolve: Resolver = systemResolver): Promise<void> {
  const host = hostOf(url);
  refusePrivateName(host);
  const addresses = isIP(host) ? [] : await resolve(host).catch(() => []);
  if (!addresses.every(({ address }) => isPublicAddress(address))) throw refusal(host);
}

/** A socket's look-up that checks the very addresses it connects to, so that a name cannot change in between. */
export function publicLookup(resolve: Resolver): LookupFunction {
  return (host, options, done) => {
    resolve(host).then(
      (addresses) => {
        const [first] = addresses;
        if (!first || !addresses.every(({ address }) => isPublicAddress(address))) done(refusal(host), []);
        else if (options.all) done(null, addresses);
        else done(null, first.address, first.family);
      },
      (error: NodeJS.ErrnoException) => done(error, []),
    );
  };
}
