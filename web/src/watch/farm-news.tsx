/** Whether the farm is searching and, if not, why: as a mark on the Watch tab, and in full above Watch. */
import type { JSX } from "preact";
import { farm, standstill } from "../farm/connection.ts";
import { words } from "../language/language.ts";
import { Problem } from "../ui/controls.tsx";
import { Icon } from "../ui/icons.tsx";

const ADD_WORKER = "npx krechy worker --redis redis://HOST:6379";

/** The gravest only: the others follow from it. A farm with nothing to hunt misses no worker. */
function alarmOf(): { brief: string; text: string } | undefined {
  if (farm.value.link === "lost") return { brief: words.watch.lostShort, text: words.watch.lost };
  const cause = standstill.value;
  if (!cause || (cause === "no-worker" && !isHunting())) return undefined;
  const { brief, advice } = words.farm.standstills[cause];
  return { brief, text: `${words.watch.nothingSearched(brief)} ${advice}` };
}

function isHunting(): boolean {
  return farm.value.status?.hunts.some(({ state }) => state === "running") ?? false;
}

export function FarmNews(): JSX.Element | null {
  const alarm = alarmOf();
  if (alarm) {
    return (
      <span class="lost" role="img" aria-label={alarm.brief} title={alarm.brief}>
        <Icon name="warning" />
      </span>
    );
  }
  const { atWork } = words.watch;
  return isHunting() ? <span class="pulse" role="img" aria-label={atWork} title={atWork} /> : null;
}

export function FarmAlarm(): JSX.Element | null {
  const alarm = alarmOf();
  const { link, status } = farm.value;
  if (!alarm) return null;
  return (
    <Problem>
      {alarm.text}
      {link === "live" && !status?.trouble && <code class="command">{ADD_WORKER}</code>}
      {link === "live" && status?.trouble && (
        <details>
          <summary>{words.watch.ownWords}</summary>
          <span lang="en">{status.trouble.detail}</span>
        </details>
      )}
    </Problem>
  );
}
