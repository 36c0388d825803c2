import { signal } from "@preact/signals";
import { type FunctionComponent, h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { complain } from "./notice.tsx";

/** A component whose code is fetched when it is first shown. After a failure it tries anew the next time. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | undefined>(undefined);
  return (props) => {
    useLayoutEffect(() => {
      load().then(
        (component) => {
          loaded.value = component;
        },
        (error: Error) => complain(error.message),
      );
    }, []);
    return loaded.value ? h(loaded.value, props) : null;
  };
}
