import { hostOf } from "./address-guard.js";

export interface HostPolicy {
  /** Whether a source may come from here. */
  allows(url: URL): boolean;
  /** Whether the operator named this place, so that it may be a private address. */
  trusts(url: URL): boolean;
}

function portOf(url: URL): string {
  return url.port || (url.protocol === "https:" ? "443" : "80");
}

/** Whether `entry` (`example.org`, `example.org:8080`, `*.example.org` or `[::1]`) names the URL's host. */
export function namesHost(entry: string, url: URL): boolean {
  const [, name = entry, port] = /^(\[.+\]|[^:]+)(?::(\d+))?$/.exec(entry.toLowerCase()) ?? [];
  const wanted = name.replace(/^\[|\]$|\.$/g, "");
  const host = hostOf(url);
  return (
    (wanted.startsWith("*.") ? host.endsWith(wanted.slice(1)) : host === wanted) && (!port || port === portOf(url))
  );
}

export function hostPolicy(allowedHosts: string[] | undefined, baseUrls: string[] = []): HostPolicy {
  const origins = new Set(baseUrls.map((url) => new URL(url).origin));
  const isListed = (url: URL): boolean => allowedHosts?.some((entry) => namesHost(entry, url)) ?? false;
  return {
    allows: (url) => allowedHosts === undefined || isListed(url),
    trusts: (url) => isListed(url) || origins.has(url.origin),
  };
}
