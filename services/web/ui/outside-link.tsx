import { ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";

interface OutsideLinkProps {
  href: string | undefined;
  /** Names a link that is only an arrow. */
  label?: string;
  children?: ReactNode;
}

/** Addresses come from sources, so anything but a web address stays text. */
export function OutsideLink({ href, label, children }: OutsideLinkProps): ReactNode {
  if (href === undefined || !/^https?:\/\/\S+$/i.test(href)) return children;
  return (
    <a className="outside" href={href} target="_blank" rel="noreferrer" aria-label={label} title={label}>
      {children}
      <ArrowUpRight />
    </a>
  );
}
