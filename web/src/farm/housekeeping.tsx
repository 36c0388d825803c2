/** Changing a hunt's name, weight and limits, which wakes no hunt, and deleting one. */
import { changeTerms, type HuntView, huntSchema, TERM_NAMES, type TermChanges, type Terms } from "@krechy/shared";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { words } from "../language/language.ts";
import { Button } from "../ui/controls.tsx";
import { ask, confirm } from "../ui/dialog.tsx";
import { announce } from "../ui/notice.tsx";
import { pickedHunt, view } from "../view.ts";
import { forgetHunt, noteHunt } from "./connection.ts";
import { LimitFields, NameField, ShareFields } from "./hunt-fields.tsx";
import { RequestForm } from "./request-form.tsx";
import { post, report } from "./requests.tsx";
import { takeBackChanges } from "./take-back.ts";

type Close = (hunt?: HuntView) => void;

interface TermEditing {
  readonly values: Terms;
  readonly onChange: (values: Terms) => void;
  /** Only what the user has changed, so that it undoes nothing that someone else has set meanwhile. */
  readonly changes: TermChanges;
}

export function useTermChanges(hunt: HuntView): TermEditing {
  const old = changeTerms({}, hunt);
  const [values, onChange] = useState(old);
  const changed = TERM_NAMES.filter((name) => values[name] !== old[name]);
  return { values, onChange, changes: Object.fromEntries(changed.map((name) => [name, values[name] ?? null])) };
}

export async function editHunt(hunt: HuntView): Promise<void> {
  const changed = await ask<HuntView>(words.watch.edit(hunt.id), (close) => <EditForm hunt={hunt} close={close} />);
  if (!changed) return;
  noteHunt(changed);
  announce(words.farm.changed(hunt.id));
}

function EditForm({ hunt, close }: { hunt: HuntView; close: Close }): JSX.Element {
  const { changes, ...fields } = useTermChanges(hunt);
  const path = `api/hunts/${hunt.id}/set`;
  return (
    <RequestForm
      path={path}
      body={changes}
      schema={huntSchema}
      action={words.farm.save}
      close={close}
      onLate={(after) => takeBackChanges("set", hunt, after, changes)}
    >
      <NameField {...fields} />
      <ShareFields strategy={hunt.strategy} {...fields} />
      <div class="fields">
        <LimitFields {...fields} />
      </div>
      <p class="quiet">{hunt.state === "running" ? words.farm.limitsWhileRunning : words.farm.limitsAtRest}</p>
      <Button class="button destructive" onClick={() => deleteHunt(hunt.id, close).catch(report)}>
        {words.farm.delete}
      </Button>
    </RequestForm>
  );
}

async function deleteHunt(id: number, closeForm: Close): Promise<void> {
  const { deleteTitle, deleteText, deleteAction, deleted } = words.farm;
  if (!(await confirm(deleteTitle(id), deleteText, deleteAction))) return;
  closeForm();
  if (!(await post(`api/hunts/${id}/delete`, huntSchema))) return;
  forgetHunt(id);
  if (pickedHunt.value === id) {
    pickedHunt.value = undefined;
    if (view.value === "watch") history.replaceState(null, "", "#watch");
  }
  announce(deleted(id));
}
