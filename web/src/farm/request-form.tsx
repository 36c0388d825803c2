import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type * as z from "zod";
import { words } from "../language/language.ts";
import { Problem } from "../ui/controls.tsx";
import { DialogForm } from "../ui/dialog.tsx";
import { post, report } from "./requests.tsx";

export interface RequestFormProps<Answer> {
  readonly path: string;
  readonly body: object;
  readonly schema: z.ZodType<Answer>;
  readonly action: string;
  readonly close: (answer?: Answer) => void;
  /** Takes the answer if the dialog was closed while the request was on its way. */
  readonly onLate: (answer: Answer) => Promise<unknown>;
  /** Asked before sending. It gives more fields for the body, or nothing if the user backs out. */
  readonly approve?: (cancelled: AbortSignal) => Promise<object | undefined>;
  readonly children: ComponentChildren;
}

/** A dialog's form that is posted to the farm. A refusal shows in it, so that nothing has to be typed again. */
export function RequestForm<Answer>(props: RequestFormProps<Answer>): JSX.Element {
  const { path, body, schema, action, close, onLate, approve, children } = props;
  const [sending, setSending] = useState(false);
  const [problem, setProblem] = useState<string>();
  const closing = useMemo(() => new AbortController(), []);
  useLayoutEffect(() => () => closing.abort(), []);

  const showProblem = (text: string): (() => void) => {
    setProblem(text);
    return () => setProblem((shown) => (shown === text ? undefined : shown));
  };
  const send = async (): Promise<void> => {
    setSending(true);
    setProblem(undefined);
    const more = approve ? await approve(closing.signal) : {};
    const sent =
      more &&
      !closing.signal.aborted &&
      (await post(path, schema, { ...body, ...more }, closing.signal).catch((error) => report(error, showProblem)));
    setSending(false);
    if (sent && closing.signal.aborted) await onLate(sent.answer).catch(report);
    else if (sent) close(sent.answer);
  };
  return (
    <DialogForm action={action} busy={sending} onSubmit={send} onCancel={close}>
      {children}
      {sending && <p role="status">{words.farm.sending}</p>}
      {problem && <Problem>{problem}</Problem>}
    </DialogForm>
  );
}
