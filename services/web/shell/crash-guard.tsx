import { TriangleAlert } from "lucide-react";
import { Component } from "react";
import type { ReactNode } from "react";
import { messageOf } from "../../../core/errors.js";
import { Button } from "../ui/button.js";
import { Empty } from "../ui/states.js";

/** Keeps a fault in one page from blanking the whole app. */
export class CrashGuard extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === undefined) return this.props.children;
    const reload = <Button onClick={() => location.reload()}>Reload</Button>;
    return (
      <Empty icon={TriangleAlert} title="This page could not be shown" actions={reload}>
        The server may have been updated since the page was opened. Your drafts are kept. ({this.state.fault})
      </Empty>
    );
  }
}
