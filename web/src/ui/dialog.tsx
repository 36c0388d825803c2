/** Modal questions, as promises. */

import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../language/language.ts";
import { Button, IconButton, onSubmit } from "./controls.tsx";

type Close<Answer> = (answer?: Answer) => void;

interface OpenDialog {
  readonly title: string;
  readonly body: ComponentChildren;
  readonly cancel: () => void;
}

const openDialogs = signal<readonly OpenDialog[]>([]);

/** Shows a dialog above any other. The answer is undefined if the user backs out. */
export function ask<Answer>(title: string, body: (close: Close<Answer>) => JSX.Element): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const close: Close<Answer> = (answer) => {
      openDialogs.value = openDialogs.value.filter((other) => other !== dialog);
      resolve(answer);
    };
    const dialog: OpenDialog = { title, body: body(close), cancel: () => close() };
    openDialogs.value = [...openDialogs.value, dialog];
  });
}

export async function confirm(title: string, text: string | JSX.Element[], action: string): Promise<boolean> {
  const answer = await ask<true>(title, (close) => (
    <DialogForm action={action} onSubmit={() => close(true)} onCancel={close}>
      {typeof text === "string" ? <p>{text}</p> : text}
    </DialogForm>
  ));
  return answer === true;
}

export function isDialogOpen(): boolean {
  return openDialogs.value.length > 0;
}

export function cancelDialogs(): void {
  for (const dialog of openDialogs.value) dialog.cancel();
}

interface DialogFormProps {
  readonly action: string;
  readonly busy?: boolean;
  readonly onSubmit: () => void;
  readonly onCancel: () => void;
  readonly children: ComponentChildren;
}

export function DialogForm(props: DialogFormProps): JSX.Element {
  return (
    <form class="stack" onSubmit={onSubmit(() => props.busy || props.onSubmit())}>
      {props.children}
      <div class="row end">
        <Button onClick={() => props.onCancel()}>{words.cancel}</Button>
        <Button primary type="submit" disabled={props.busy}>
          {props.action}
        </Button>
      </div>
    </form>
  );
}

export function Dialogs(): JSX.Element {
  return (
    <>
      {openDialogs.value.map((dialog) => (
        <Dialog key={dialog} {...dialog} />
      ))}
    </>
  );
}

function Dialog({ title, body, cancel }: OpenDialog): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = element.current as HTMLDialogElement;
    dialog.showModal();
    // Closing it before it is removed gives the focus back.
    return () => dialog.close();
  }, []);
  return (
    <dialog ref={element} aria-labelledby={id} onClose={cancel}>
      <h2 id={id}>{title}</h2>
      {body}
      <IconButton class="button square dismiss" icon="close" label={words.close} onClick={cancel} />
    </dialog>
  );
}
