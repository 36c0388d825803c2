import type { FunctionComponent, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { manyFiles } from "./files/many.ts";
import { words } from "./language/language.ts";
import { PlayView } from "./play/play-view.tsx";
import { prefer } from "./preferences.ts";
import { ReplayView } from "./replay/replay-view.tsx";
import { useTheme } from "./theme.ts";
import { Button, IconButton } from "./ui/controls.tsx";
import { Dialogs } from "./ui/dialog.tsx";
import { lazy } from "./ui/lazy.ts";
import { Notice } from "./ui/notice.tsx";
import { invitation, VIEWS, type View, view } from "./view.ts";
import { FarmNews } from "./watch/farm-news.tsx";
import { RecordBanners } from "./watch/record-banners.tsx";

const COMPONENTS: Readonly<Record<View, FunctionComponent>> = {
  play: PlayView,
  replay: ReplayView,
  watch: lazy(async () => (await import("./watch/watch-view.tsx")).WatchView),
  race: lazy(async () => (await import("./race/race-view.tsx")).RaceView),
  lend: lazy(async () => (await import("./lend/lend-view.tsx")).LendView),
  ranking: lazy(async () => (await import("./ranking/ranking-view.tsx")).RankingView),
};

const LendNews = lazy(async () => (await import("./lend/lend-view.tsx")).LendNews);

export function App(): JSX.Element {
  const shown = view.value;
  const Shown = COMPONENTS[shown];
  useLayoutEffect(() => {
    document.documentElement.lang = words.language;
    document.title = `Krechy · ${words.views[shown]}`;
  }, [words.language, shown]);
  return (
    <>
      <Header shown={shown} />
      <main>
        <RecordBanners />
        <Shown />
      </main>
      <Notice />
      <Dialogs />
    </>
  );
}

function Header({ shown }: { shown: View }): JSX.Element {
  const dark = useTheme() === "dark";
  const other =
    words.language === "en" ? ({ code: "pl", name: "Polski" } as const) : ({ code: "en", name: "English" } as const);
  return (
    <header>
      <h1>
        Krechy <small>Morpion Solitaire</small>
      </h1>
      <nav>
        {(shown === "ranking" || manyFiles.value.length > 0 ? [...VIEWS, "ranking" as const] : VIEWS).map((name) => (
          <a key={name} href={`#${name}`} aria-current={name === shown ? "page" : undefined}>
            {words.views[name]}
            {name === "watch" && <FarmNews />}
          </a>
        ))}
        {invitation.value && (
          <a href={invitation.value} aria-current={shown === "lend" ? "page" : undefined}>
            {words.views.lend}
            <LendNews />
          </a>
        )}
      </nav>
      <div class="settings">
        <Button class="button plain" lang={other.code} onClick={() => prefer({ language: other.code })}>
          {other.name}
        </Button>
        <IconButton
          class="button square plain"
          icon={dark ? "sun" : "moon"}
          label={dark ? words.lightTheme : words.darkTheme}
          onClick={() => prefer({ theme: dark ? "light" : "dark" })}
        />
      </div>
    </header>
  );
}
