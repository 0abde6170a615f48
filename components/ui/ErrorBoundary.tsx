import { Component, type ReactNode } from "react";
import { Notice } from "./Notice";

/** Keeps a part that cannot be drawn, such as a card with damaged imported data, from blanking the page. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    return error ? <Notice tone="error">This could not be shown: {error.message}</Notice> : this.props.children;
  }
}
