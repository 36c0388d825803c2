/** The live link to the farm that serves the page, if one does. */
import {
  accessSchema,
  type HuntView,
  type Problem,
  type Status,
  statusSchema,
  type Trouble,
  type WorkerState,
} from "@krechy/shared";
import { computed, signal } from "@preact/signals";

/** A status comes every second, so this much silence means a dead link even if the socket looks open. */
const SILENCE_MILLISECONDS = 6000;
const RETRY_MILLISECONDS = 1500;
/** How long a request waits for its answer. */
export const PATIENCE_MILLISECONDS = 15_000;
const THROUGHPUT_SECONDS = 300;
/** Statuses that are further apart than this have a gap between them, as when the tab was in the background. */
const GAP_SECONDS = 5;

const SERVING: readonly WorkerState[] = ["working", "idle", "draining"];

/** Seconds since 1970, and moves a second; null where the page does not know them. */
type Sample = readonly [number, number | null];

export type Standstill = Trouble["cause"] | "no-worker";

export interface Farm {
  readonly link: "unknown" | "absent" | "live" | "lost" | "locked";
  /** Why the farm is locked to this browser. */
  readonly refusal?: Problem;
  /** The last news, which stays while the link is lost. */
  readonly status?: Status;
  /** The last few minutes. */
  readonly throughput: readonly Sample[];
  /** Goes up whenever the stored games may have changed. */
  readonly revision: number;
}

export const farm = signal<Farm>({ link: "unknown", throughput: [], revision: 0 });

/** A component that reads this is not drawn again with every status. */
export const hasFarm = computed(() => farm.value.status !== undefined);

/** Whether the farm would show itself for its token. */
export const wantsToken = computed(() => farm.value.link === "locked" && farm.value.refusal?.reason === "token-needed");

/** Why nothing can be searched, if that is so. */
export const standstill = computed((): Standstill | undefined => {
  const { workers = [], hunts = [], trouble } = farm.value.status ?? {};
  if (trouble) return trouble.cause;
  // A worker with one stuck thread may still search on the others.
  const isStaffed = workers.some(({ state }) => SERVING.includes(state)) || hunts.some(({ threads }) => threads > 0);
  return isStaffed ? undefined : "no-worker";
});

export function noteChange(): void {
  update({ revision: farm.value.revision + 1 });
}

/** Shows the answer to a command at once, rather than with the next status. */
export function noteHunt(hunt: HuntView): void {
  const { status } = farm.value;
  if (status) update({ status: { ...status, hunts: [hunt, ...status.hunts.filter(({ id }) => id !== hunt.id)] } });
}

export function forgetHunt(deletedId: number): void {
  const { status } = farm.value;
  if (status) update({ status: { ...status, hunts: status.hunts.filter(({ id }) => id !== deletedId) } });
}

/** Resolves when a link that is lost, now or later, works again. */
export function linkRestored(): Promise<void> {
  return new Promise((resolve) => {
    let wasLost = false;
    const stop = farm.subscribe(({ link }) => {
      wasLost ||= link !== "live";
      if (!wasLost || link !== "live") return;
      stop();
      resolve();
    });
  });
}

let events: EventSource | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Asks first whether this browser may read, as an event stream that fails does not say why. */
export async function connectToFarm(): Promise<void> {
  hangUp();
  const answer = location.protocol === "file:" ? "absent" : await probe();
  const { link } = farm.value;
  // Another call may have connected meanwhile.
  hangUp();
  if (answer !== "absent") document.addEventListener("visibilitychange", connectToFarm);
  if (answer === "open") listen();
  else if (typeof answer === "object") update({ link: "locked", refusal: answer, status: undefined, throughput: [] });
  else if (answer === "absent" && link === "unknown") update({ link: "absent" });
  else if (link === "live") lose();
  else after(RETRY_MILLISECONDS, connectToFarm);
}

/** On a plain file host the page's own file `api/access` answers in the farm's place, with `null`. */
async function probe(): Promise<"open" | "absent" | "unreachable" | Problem> {
  const response = await fetch("api/access", { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) }).catch(
    () => undefined,
  );
  if (!response || response.status >= 500 || response.status === 429) return "unreachable";
  const access = accessSchema.safeParse(await response.json().catch(() => undefined)).data;
  return access ? ((access.refusal as Problem | null) ?? "open") : "absent";
}

function listen(): void {
  if (farm.value.link === "locked") update({ link: "unknown" });
  // A browser allows six connections to a host, so tabs in the background give theirs up.
  if (document.hidden) return;
  // What is stored may change when a hunt starts or ends, and while the link is down.
  let states: string | undefined;
  events = new EventSource("api/events");
  events.onerror = lose;
  events.addEventListener("record", noteChange);
  events.addEventListener("status", ({ data }) => {
    const status = statusSchema.parse(JSON.parse(data));
    update({ link: "live", status, throughput: withSample(farm.value, status) });
    if (statesOf(status) !== states) noteChange();
    states = statesOf(status);
    after(SILENCE_MILLISECONDS, lose);
  });
  after(SILENCE_MILLISECONDS, lose);
}

function lose(): void {
  hangUp();
  update({ link: "lost" });
  after(RETRY_MILLISECONDS, connectToFarm);
}

function hangUp(): void {
  events?.close();
  clearTimeout(timer);
}

function after(milliseconds: number, act: () => void): void {
  clearTimeout(timer);
  timer = setTimeout(act, milliseconds);
}

function withSample({ link, throughput }: Farm, status: Status): Sample[] {
  const now = Date.parse(status.at) / 1000;
  const samples = throughput.filter(([at]) => at < now && at > now - THROUGHPUT_SECONDS);
  const [last] = samples.at(-1) ?? [];
  if (last !== undefined && (link === "lost" || now - last > GAP_SECONDS)) samples.push([(last + now) / 2, null]);
  return [...samples, [now, status.trouble ? null : status.movesPerSecond]];
}

function statesOf({ hunts }: Status): string {
  return hunts.map(({ id, state }) => `${id} ${state}`).join();
}

function update(change: Partial<Farm>): void {
  farm.value = { ...farm.value, ...change };
}
