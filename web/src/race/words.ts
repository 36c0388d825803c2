/** Beside their view, so that they are loaded with it. */
import type { Language } from "@krechy/shared";

const english = {
  title: "Three searches, one clock",
  introduction: (seconds: number, record: number): string =>
    "KRECHY, the program that this one grew from, let pupils watch a random and a recursive search. Here they run beside " +
    `the archive search: each from the cross, on one thread of this computer, for ${seconds} seconds. The record is ${record}.`,
  start: "Start the clock",
  clock: "Time spent",
  replay: "Replay its best game",
  random: {
    name: "Random",
    story:
      "It plays any legal move until none is left, and begins again. It remembers nothing, so each game is a new lottery ticket: most end near 20 or 60 moves, and further points come ever more slowly.",
  },
  backtrack: {
    name: "Recursive",
    story:
      "It takes back its last move and tries the next one, so it would find the best game in the end. But there are too many positions: it spends all its time on endings, and never comes back to mend its opening.",
  },
  archive: {
    name: "Archive",
    story:
      "It keeps many good games that differ. It picks one, changes a part of it, plays on, and keeps the result if that is new and good enough. Any move may change and what works survives, so small gains add up.",
  },
};

const polish: typeof english = {
  title: "Trzy metody, jeden zegar",
  introduction: (seconds, record) =>
    "KRECHY, program, z którego wyrósł ten, pokazywał uczniom szukanie losowe i rekurencyjne. Tutaj ścigają się one " +
    `z szukaniem z archiwum: każde od krzyża, na jednym wątku tego komputera, przez ${seconds} sekund. Rekord wynosi ${record}.`,
  start: "Włącz zegar",
  clock: "Czas, który upłynął",
  replay: "Odtwórz najlepszą grę",
  random: {
    name: "Losowo",
    story:
      "Wykonuje dowolne dozwolone ruchy, aż ich zabraknie, i zaczyna od nowa. Niczego nie pamięta, więc każda gra to nowy los na loterii: większość kończy się około 20. albo 60. ruchu, a na kolejne punkty czeka się coraz dłużej.",
  },
  backtrack: {
    name: "Rekurencyjnie",
    story:
      "Cofa ostatni ruch i próbuje następnego, więc w końcu znalazłoby najlepszą grę. Pozycji jest jednak za dużo: cały czas schodzi na końcówki, a do poprawienia otwarcia nigdy nie dochodzi.",
  },
  archive: {
    name: "Z archiwum",
    story:
      "Przechowuje wiele dobrych i różnych gier. Wybiera jedną, zmienia jej część, gra dalej i zachowuje wynik, jeśli jest nowy i dość dobry. Zmienić się może każdy ruch, a to, co działa, zostaje, więc drobne zyski się sumują.",
  },
};

export const RACE_WORDS: Readonly<Record<Language, typeof english>> = { en: english, pl: polish };
