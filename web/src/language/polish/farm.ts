import {
  type Category,
  type FigureName,
  freeDotsOf,
  isFigureName,
  isFreeVariant,
  knownRecords,
  type PublishedRecord,
  unusualFigure,
} from "@krechy/shared";
import type { farmWords as english } from "../english/farm.ts";
import { count, moves, numbers } from "./grammar.ts";
import { problemInPolish } from "./problems.ts";

const credit = ({ holder, year }: { holder: string; year?: number | undefined }): string =>
  `${holder.replace(" and ", " i ")}${year ? `, ${year}` : ""}`;

const published = (record: PublishedRecord, symmetric = false): string =>
  `Najlepszy znany nam opublikowany wynik ${symmetric ? "gry symetrycznej " : ""}to ${record.score} (${credit(record)}).`;

const FROM_FIGURE: Readonly<Record<FigureName, string>> = {
  cross: "od krzyża",
  pipe: "od rury",
  square: "od kwadratu",
};

function kind(category: Category): string {
  const { variant, symmetric } = category;
  const figure = unusualFigure(category);
  if (!figure) return symmetric ? `${variant} z symetrią` : variant;
  if (isFreeVariant(variant)) return `${variant} (${count(freeDotsOf(category), "kropka", "kropki", "kropek")})`;
  return `${variant} ${isFigureName(figure) ? FROM_FIGURE[figure] : `od figury ${figure}`}`;
}

const jobs = (value: number): string => count(value, "zadanie", "zadania", "zadań");

export const farmWords: typeof english = {
  record: {
    published,
    marks: (category) => {
      const { published: record, own } = knownRecords(category);
      const unknown = `Nie znamy opublikowanego wyniku${category.symmetric ? " gry symetrycznej" : ""}.`;
      const ours = own ? ` Do programu Krechy dołączona jest gra z wynikiem ${own}.` : "";
      return (record ? published(record, category.symmetric) : unknown) + ours;
    },
    title: (score, kind) => `Nowy rekord: ${moves(score)} w wariancie ${kind}`,
    download: "Pobierz grę",
    dismiss: "Pokazuj tylko w zakładce Farma",
  },
  farm: {
    huntFromHere: "Poluj na farmie",
    submit: "Zgłoś grę",
    stored: (id) => `Farma zapisała ją jako zaimportowaną grę nr ${id}.`,
    known: (id) => `Farma ma już tę grę, pod numerem ${id}.`,
    openStored: (id) => `Otwórz ją na farmie: gra nr ${id}`,
    finished: "W tej grze nie ma już ruchów, więc nie ma na co polować. Najpierw cofnij kilka ruchów.",
    newHunt: "Nowe polowanie",
    fromPosition: (length) => `Farma zachowa ${moves(length)} z planszy i będzie grać dalej.`,
    fromStart: (length) =>
      `Farma zachowa kropki początkowe${length > 0 ? ` oraz ${moves(length)} z planszy` : ""} i będzie grać dalej.`,
    provesEnding: (fixed, score) =>
      `Farma zachowa ${moves(fixed)} z planszy i pobije wynik tej gry, ${score}, albo dowiedzie, że się nie da.`,
    backwards: "Idź wstecz od końca gry",
    onlyBackwards: "W tej grze nie ma już ruchów: żeby z niej polować, najpierw cofnij kilka.",
    provesBackwards: (score) =>
      `Farma zacznie od końca gry i będzie ustalać coraz mniej ruchów, by sprawdzić, od którego nic nie pobije wyniku ${score}.`,
    evolvesStart:
      "Farma sama dobiera też kropki początkowe, a to potrafi tylko szukanie z archiwum: " +
      "zmienia ono dobrą grę po kilka kresek naraz.",
    limits: {
      target: { field: "Docelowy wynik", noun: "wynik" },
      time: { field: "Czas w minutach", noun: "czas" },
      threadTime: { field: "Minuty pracy wątków", noun: "praca wątków" },
      maxMoves: { field: "Limit ruchów", noun: "ruchy" },
    },
    onlySymmetric: "Tylko gry, których nie zmienia obrót o 180°",
    name: "Nazwa",
    optional: "dowolna",
    depth: "Głębokość w ruchach",
    moreSettings: "Więcej ustawień",
    weight: { name: "Waga", meaning: "Udział w wątkach, liczony względem wag pozostałych polowań" },
    audit: {
      name: "Kontrole w %",
      meaning: "Jaką część zadań farma wykonuje ponownie. Poniżej 100 wynik jest niepotwierdzony",
    },
    exactly: (value) => value.toLocaleString("pl", { maximumFractionDigits: 20 }),
    seed: "Ziarno",
    drawn: "losowe",
    start: "Rozpocznij",
    started: (id) => `Polowanie ${id} ruszyło. Zobaczysz je w zakładce Farma.`,
    startedIdle: (id, cause) =>
      `Polowanie ${id} jest założone, ale szukanie stoi: ${cause}. Co zrobić, przeczytasz w zakładce Farma.`,
    willWait: (cause) => `Szukanie na razie nie ruszy: ${cause}.`,
    sending: "Czekam na farmę…",
    takenBack: (id) => `Anulowano. Farma zdążyła uruchomić polowanie ${id}, ale już je zatrzymała.`,
    changesTakenBack: (id) => `Anulowano. Farma zdążyła zmienić polowanie ${id}, ale już to cofnęła.`,
    notTakenBack: (id) => `Farma zdążyła zmienić polowanie ${id}, a do cofnięcia tego potrzebuje tokenu.`,
    resume: "Wznów",
    raiseLimits: "Polowanie doszło do limitu. Podnieś go, licząc od początku polowania, albo wyczyść jego pole.",
    save: "Zapisz zmiany",
    changed: (id) => `Zmiany w polowaniu ${id} zostały zapisane.`,
    limitsWhileRunning: "Limity liczą się od początku polowania. Limit już przekroczony je zakończy.",
    limitsAtRest: "Limity liczą się od początku polowania. Zapisanie zmian go nie wznowi.",
    delete: "Usuń to polowanie…",
    deleteTitle: (id) => `Usunąć polowanie ${id}?`,
    deleteText:
      "Zapisane gry zostaną. Historia polowania i wszystko, co przeszukało, udowodniło lub policzyło, przepadnie.",
    deleteAction: "Usuń",
    deleted: (id) => `Polowanie ${id} zostało usunięte. Jego gry są nadal zapisane.`,
    standstills: {
      "no-worker": {
        brief: "żaden węzeł nie jest gotów do pracy",
        advice: "Aby dodać węzeł, uruchom to polecenie na dowolnym komputerze z dostępem do Redisa:",
      },
      "redis-down": { brief: "Redis nie działa", advice: "Gdy wróci, polowania ruszą same." },
      "redis-login": { brief: "Redis odrzuca logowanie farmy", advice: "Sprawdź użytkownika i hasło w jego adresie." },
      "redis-full": { brief: "Redisowi zabrakło pamięci", advice: "Przydziel mu więcej albo zwolnij jej część." },
      "redis-replica": { brief: "Redis jest repliką tylko do odczytu", advice: "Skieruj farmę do serwera głównego." },
      "redis-cluster": { brief: "Redis działa w trybie klastra", advice: "Farma potrzebuje pojedynczego serwera." },
      "redis-snapshot": { brief: "Redis nie może zapisać migawki", advice: "Sprawdź jego dysk albo wyłącz migawki." },
      "lease-held": {
        brief: "z tego Redisa korzysta inny koordynator",
        advice: "Zatrzymaj go albo użyj innego Redisa.",
      },
      "store-unwritable": { brief: "nie da się zapisywać do bazy", advice: "Sprawdź, czy jej dysk nie jest pełny." },
    },
    problem: problemInPolish,
    unreachable: "Farma nie odpowiada. Sprawdź, czy działa, i spróbuj ponownie.",
    refused: (reason) => `Farma odmówiła: ${reason}`,
    tokenTitle: "Farma prosi o token",
    token: "Token",
    tokenNeeded: "Zmiany wymagają tokenu, z którym uruchomiono farmę. Strona zapomni go, gdy ją opuścisz.",
    tokenWrong: "To nie ten token. Spróbuj ponownie.",
    cookieRefused: "Token jest dobry, ale przeglądarka odrzuca ciasteczko farmy. Zezwól na ciasteczka z tego adresu.",
    tokenAction: "Wyślij",
  },
  huntFindings: {
    done: "Nie zostało nic do przeszukania.",
    saveReport: "Zapisz raport",
    counts: "Różne pozycje",
    countColumns: { moves: "Ruchy", positions: "Pozycje", upToSymmetry: "Bez symetrycznych" },
    noEstimate: "Czas do końca da się oszacować po pierwszych zadaniach.",
    shareLabel: "Wykonana część",
    share: (share) => `Wykonano ${share}.`,
    left: (time) => `Przed nami mniej więcej ${time} pracy.`,
    leftAtRest: (time) => `Reszta to mniej więcej ${time} pracy.`,
    bounds: (low, high) => `Prawdopodobny zakres: ${low} – ${high}`,
    hopeless: "Bez szans: reszta zajęłaby tysiącowi wątków ponad rok.",
    fixMore: "Zacznij od pozycji z większą liczbą ruchów na planszy.",
    countLess: "Licz do mniejszej głębokości.",
    audits: (audits) =>
      `Kontrole: powtórka potwierdziła ${jobs(audits.audited)} z ${numbers.whole(audits.jobs)}` +
      `${audits.pending > 0 ? `, w kolejce: ${numbers.whole(audits.pending)}` : ""}.`,
    unconfirmed: "niepotwierdzone",
    doubt: (audits) =>
      `Wynik niepotwierdzony. Zadania oparte na słowie jednej maszyny: ${numbers.whole(audits.unconfirmed)} z ${numbers.whole(audits.jobs)}.`,
    confirm: "Aby go potwierdzić, ustaw kontrole tego polowania na 100%.",
    mismatches: (results) =>
      `Wykryto i poprawiono ${count(results, "błędny wynik", "błędne wyniki", "błędnych wyników")}.`,
  },
  credits: {
    title: "Zasługi",
    none: "Nikt jeszcze nie szukał dla tej farmy.",
    guest: "gość",
    moves: "ruchów",
    work: (done) => `${numbers.duration(done.threadSeconds)} pracy wątków · ${jobs(done.jobs)}`,
    finds: (finds, { score, variant }) =>
      `${count(finds, "znalezisko", "znaleziska", "znalezisk")}, najdłuższe ${score} w ${variant}`,
  },
  guests: {
    title: "Goście",
    meaning: "Kto ma link gościa, może użyczyć farmie komputera, nawet z przeglądarki.",
    invite: "Zaproś gościa",
    name: "Nazwa gościa",
    mostThreads: "Limit wątków",
    make: "Utwórz link",
    linkFor: (name) => `Link dla gościa ${name}`,
    link: "Link",
    shownOnce: "Skopiuj go teraz: widać go tylko ten jeden raz.",
    replaced: "Poprzedni link tego gościa już nie działa.",
    replaceTitle: (name) => `Zastąpić link gościa ${name}?`,
    replaceText: "Ten gość ma już link. Przestanie on działać, także na komputerach, które teraz go używają.",
    replaceAction: "Zastąp link",
    onlyHere: "Ten adres działa tylko na tym komputerze. Innych zapraszaj ze strony otwartej pod adresem dla nich.",
    unguarded: "Farma nie ma tokenu. Uruchom ją z tokenem, zanim udostępnisz ją innym komputerom.",
    list: "Pokaż gości",
    hide: "Ukryj gości",
    none: "Nikt nie ma linku.",
    lends: (threads, most, instant) =>
      `użyczone wątki: ${numbers.whole(threads)} z ${numbers.whole(most)} · zaproszenie z ${instant}`,
    revoke: (name) => `Unieważnij link gościa ${name}`,
    revokeText: "Jego komputery przestaną szukać, a zadania przejmą inni. Zasługi zostaną.",
    revokeAction: "Unieważnij",
    revoked: (name) => `Link gościa ${name} już nie działa.`,
  },
  watch: {
    kind,
    connecting: "Łączenie z farmą…",
    lost: "Połączenie z farmą zostało przerwane. Widzisz ostatnie dane; strona sama próbuje połączyć się ponownie.",
    lostShort: "brak połączenia",
    nothingSearched: (cause) => `Szukanie stoi: ${cause}.`,
    ownWords: "Komunikat farmy (po angielsku)",
    atWork: "trwa polowanie",
    noFarm: "Ta strona działa bez farmy",
    noFarmAdvice:
      "Gra i powtórki jej nie potrzebują. Aby śledzić polowanie na rekord, uruchom to polecenie i otwórz podany adres:",
    locked: "Tę farmę mogą oglądać tylko ci, którzy mają jej token. Do gry i odtwarzania nie jest potrzebny.",
    staysOpen: "Gdy go podasz, przeglądarka zachowa dostęp, dopóki jej nie zamkniesz.",
    showAll: (rows) => `Pokaż całą listę (${numbers.whole(rows)})`,
    showFewer: "Pokaż mniej",
    countTitle: ({ id, name, variant, depth }) =>
      `${name ? `${name} · ` : ""}Polowanie\u00a0${id} · liczenie pozycji w ${variant}, głębokość\u00a0${depth}`,
    positionsAfter: (length) => `Pozycje po ${length} ${length === 1 ? "ruchu" : "ruchach"}`,
    bestOf: (id, kind) => `Najlepsza gra polowania ${id} · ${kind}`,
    replay: "Odtwórz",
    progress: "Postęp",
    bestScore: "Najlepszy wynik",
    speed: "Ruchy na sekundę",
    movesASecond: "ruchy/s",
    games: "Gry",
    positions: "Pozycje",
    sinceGain: "Od poprawy",
    scoreOverTime: "Najlepszy wynik w czasie",
    scoreSummary: (score, time, record) => `${score} po ${time}${record ? `; rekord wynosi ${record}` : ""}`,
    worldRecord: ({ symmetric }) => (symmetric ? "opublikowany rekord z symetrią" : "opublikowany rekord"),
    ownRecord: "rekord programu Krechy",
    byHand: "rekord bez komputera",
    throughput: "Ruchy na sekundę, cała farma",
    now: "teraz",
    spreads: { games: "Gry z ukończonych zadań według wyniku", jobs: "Ukończone zadania według wyniku" },
    spreadSummary: (low, high) => `Wyniki od ${low} do ${high}`,
    noSpread: "Wykres pojawi się po pierwszych zadaniach.",
    noData: "Jeszcze nie ma danych.",
    hunts: "Polowania",
    noHunts: "Nie rozpoczęto jeszcze żadnego polowania.",
    huntTitle: ({ id, name }) => `Polowanie ${id}${name ? `: ${name}` : ""}`,
    hunt: (id) => `polowanie ${id}`,
    noSuchHunt: (id) => `Na tej farmie nie ma polowania ${id}. Wybierz inne z listy.`,
    game: (id) => `gra nr\u00a0${id}`,
    fromGame: (id) => `z gry nr\u00a0${id}`,
    noSuchGame: (id) => `Na tej farmie nie ma gry nr ${id}. Poszukaj jej wśród najlepszych i zaimportowanych.`,
    mergedFrom: (source) => `przeniesiona z ${source}`,
    seed: (seed) => `ziarno\u00a0${seed}`,
    prefix: (length) => count(length, "ustalony ruch", "ustalone ruchy", "ustalonych ruchów"),
    warm: "ulepsza gotową grę",
    failedJobs: (jobs) => count(jobs, "nieudane zadanie", "nieudane zadania", "nieudanych zadań"),
    waiting: "czeka na wolny wątek",
    notSearched: "szukanie stoi",
    runningHopeless: "trwa, ale bez szans",
    huntStates: { running: "trwa", paused: "wstrzymane", finished: "zakończone" },
    stops: {
      target: "cel osiągnięty",
      time: "czas minął",
      "thread-time": "czas pracy wątków minął",
      moves: "limit ruchów wyczerpany",
      exhausted: "sprawdzono wszystko",
      incomplete: "zakończone z lukami",
      user: "zatrzymane",
      signal: "przerwane",
    },
    edit: (id) => `Zmień polowanie ${id}`,
    editShort: "Zmień",
    pause: (id) => `Wstrzymaj polowanie ${id}`,
    resume: (id) => `Wznów polowanie ${id}`,
    stop: (id) => `Zakończ polowanie ${id}`,
    stopTitle: (id) => `Zakończyć polowanie ${id}?`,
    stopText: "Znalezione gry zostaną zachowane. Jeśli chodzi tylko o przerwę, lepiej je wstrzymać.",
    stopAction: "Zakończ",
    workers: "Węzły",
    noWorkers: "Nie dołączył jeszcze żaden węzeł.",
    workerStates: {
      working: "pracuje",
      idle: "czeka",
      draining: "kończy pracę",
      stuck: "utknął",
      refused: "odrzucony",
      held: "odsunięty",
      unknown: "stan nieznany",
      gone: "odłączony",
    },
    lacks: (searches) => `Do czasu aktualizacji nie dostaje zadań z metod: ${searches.join(", ")}.`,
    workerNotes: {
      stuck: "Jedno z jego zadań stoi w miejscu.",
      held: "Przysyłał błędne wyniki, więc przez jakiś czas nie dostaje pracy.",
      refused: "Farma nie daje mu pracy.",
      unknown: "Nie ma teraz łączności z żadnym węzłem.",
    },
    busy: (busy, threads) => `zajęte wątki: ${busy} z ${threads}`,
    lastSeen: (instant) => `ostatnio widziany ${instant}`,
    gallery: "Najlepsze gry",
    symmetric: "Tylko symetryczne",
    family: "rodzina",
    familyHolder: (known) => (known.published ? `(${credit(known)})` : "z rekordów programu Krechy"),
    familiesOfScore: "Rodziny dla wyniku",
    anyScore: "inny wynik",
    pickScore: "Wybierz wynik, aby zobaczyć jego rodziny.",
    pickTwo: "Naciśnij Porównaj przy dwóch z nich, aby nałożyć jedną na drugą.",
    noFamilies: (score) => `Nie ma zapisanej gry z wynikiem ${score}.`,
    gamesInFamily: (games) => `pierwsza z ${numbers.whole(games)} zapisanych gier`,
    compare: "Porównaj",
    compareWith: (id) => `Porównaj z grą nr\u00a0${id}`,
    families: (families) => count(families, "rodzina", "rodziny", "rodzin"),
    familyMeaning:
      "Rodzinę tworzą gry o tym samym końcowym układzie kropek, choćby przesuniętym, obróconym lub odbitym.",
    noGames: "Nie ma jeszcze żadnej gry.",
    origins: { found: "znaleziona", derived: "z podanej pozycji", imported: "zaimportowana" },
    download: (kind) => `Pobierz rekord (${kind})`,
    imports: "Zaimportowane gry",
    listImports: "Pokaż listę",
    hideImports: "Ukryj listę",
    newer: "Nowsze",
    older: "Starsze",
  },
};
