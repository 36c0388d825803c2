import type { lendWords as english } from "../english/lend.ts";
import { count, moves, numbers } from "./grammar.ts";

export const lendWords: typeof english = {
  title: "Użycz tego komputera",
  asking: "Pytam farmę o twoje zaproszenie…",
  invited: (name, host) => `Farma pod adresem ${host} zaprasza cię, jako ${name}, do szukania rekordowej gry w krechy.`,
  terms: [
    "Ta karta szuka na wybranej liczbie wątków, także w tle. To zużywa prąd, może włączyć wentylator i nie daje zgasnąć ekranowi, gdy karta jest widoczna.",
    "Nic się nie instaluje. Farma dostaje tylko wyniki i zapisuje je pod tą nazwą.",
    "W każdej chwili możesz przerwać albo zamknąć kartę: niedokończoną pracę farma odda innym.",
  ],
  threads: "Wątki",
  threadsOf: (threads, cores) => `${threads} z ${cores}`,
  offerCard: "Użycz też karty graficznej. Może się nagrzać i oddać do 2 GB swojej pamięci.",
  testingCard: "Sprawdzam kartę graficzną…",
  card: (name) => `Karta graficzna: ${name}.`,
  cardUnused: "Karta graficzna nie pracuje, a wątki szukają dalej:",
  start: "Zacznij pomagać",
  stop: "Przerwij",
  atWork: "Ten komputer pomaga farmie",
  idle: "Nic nie pracuje. Szukanie ruszy dopiero po naciśnięciu przycisku.",
  states: {
    starting: "Uruchamiam…",
    held: "Farma nie daje teraz pracy temu komputerowi, bo jego zadania zawiodły lub zostały odrzucone.",
    stopping: "Oddaję pracę…",
  },
  searching: (threads) => `Szukam na ${count(threads, "wątku", "wątkach", "wątkach")}.`,
  crowded: (admitted, threads) =>
    `Z tego linku korzystają też inni. Twoje wątki, na które jest miejsce: ${admitted} z ${threads}.`,
  noWork: "Czekam: farma nie ma teraz zadania dla tego komputera.",
  unreachable: "Farma nie odpowiada. Strona próbuje dalej.",
  keyless:
    "Klucz z linku nie dociera do farmy: serwer pośredniczący usuwa nagłówek Authorization. Powiadom właściciela farmy.",
  refusals: {
    "old-browser":
      "Ta przeglądarka nie obsługuje WebAssembly SIMD, więc nie może szukać. Zaktualizuj ją albo użyj innej.",
    "bad-link": "Ten link z zaproszeniem jest niepełny. Skopiuj go w całości albo poproś o nowy.",
    revoked: "To zaproszenie wycofano albo nie pochodzi z tej farmy. Nic nie pracuje. Poproś o nowy link.",
    "other-release": "Farma używa teraz innego wydania programu Krechy, więc praca ustała. Odśwież stronę.",
  },
  huntBest: "Najlepszy wynik",
  contributed: "Z tej karty",
  jobs: "Ukończone zadania",
  credit: (name, { jobs, threadSeconds, finds }) =>
    `Łącznie jako ${name}: ${numbers.duration(threadSeconds)} pracy wątków, ` +
    `${count(jobs, "ukończone zadanie", "ukończone zadania", "ukończonych zadań")} i ` +
    `${count(finds, "poprawa", "poprawy", "popraw")} najlepszego wyniku polowania.`,
  bestFind: (score, variant) => `Najdłuższe znalezisko ma ${moves(score)}, w wariancie ${variant}.`,
  boardLabel: "Gra, nad którą pracuje ten komputer",
  job: (hunt, strategy, variant, length) =>
    `Polowanie ${hunt}, ${strategy} w ${variant}: ${moves(length)} w tym zadaniu.`,
  noJob: "Tu pojawi się gra, nad którą pracuje ten komputer.",
};
