import { ChevronLeft } from "lucide-react";
import { useEffect } from "react";
import type { ReactNode } from "react";
import { Link } from "wouter";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · benchcard`;
  }, [title]);
}

interface PageHeaderProps {
  title: string;
  back?: [label: string, href: string];
  actions?: ReactNode;
  children?: ReactNode;
}

export function PageHeader({ title, back, actions, children }: PageHeaderProps): ReactNode {
  useTitle(title);
  return (
    <header className="page-header">
      <div>
        {back && (
          <Link href={back[1]} className="back">
            <ChevronLeft />
            {back[0]}
          </Link>
        )}
        <h1>{title}</h1>
        {children && <div className="lede">{children}</div>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </header>
  );
}
