import type { ReactNode } from "react";

interface TableProps {
  label: string;
  look?: string;
  minWidth?: number;
  children: ReactNode;
}

/** A table that scrolls sideways, by keyboard too, where the screen is too narrow for it. */
export function Table({ label, look = "", minWidth, children }: TableProps): ReactNode {
  return (
    <div className={`table ${look}`} role="group" aria-label={label} tabIndex={0}>
      <table style={{ minWidth }}>{children}</table>
    </div>
  );
}
