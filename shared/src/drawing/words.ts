/** What pictures and text boards say, in each language. The page and the server draw with the same words. */
import type { Metadata } from "../formats/metadata-fields.ts";
import { categoryLabel, categoryOfSearch } from "../rules/category.ts";
import type { Game } from "../rules/game.ts";
import { DEFAULT_LANGUAGE, type Language, polishForm } from "../text/language.ts";
import { countOf } from "../text/plain-text.ts";

const english = {
  moves: (moves: number): string => countOf(moves, "move"),
  /** The descriptions that Krechy gives its own games. Any other is its author's, and stays as written. */
  descriptions: ["Found by Krechy", "Found by Krechy, starting from a given game"],
  offLine: "A square dot lies off its line, which bears the same number.",
  stray: (move: number, dot: string): string => `${move} at ${dot}`,
  strays: (dots: string): string => `Beyond the picture: dot ${dots}.`,
  offLineMoves: "Moves whose dot lies off their line:",
  offLineMove: (dot: string, from: string, to: string): string => `dot ${dot}, line from ${from} to ${to}`,
  comparison: {
    a: "A, with round dots and solid orange lines",
    b: "B, with square dots and dashed blue lines",
    key: "Grey is in both, and black starts both. An outline marks a dot that starts only one.",
    strays: "Dots far from all lines are left out.",
    sameGame: "The same game, up to symmetry and move order",
    sameFamily: "One family",
    sameDots: "The same dots in different variants",
    otherStart: "with the same lines from another start",
    otherDots: (a: number, b: number): string =>
      `Different families: ${countOf(a, "dot")} only in A and ${b} only in B`,
    otherLines: (a: number, b: number): string => `with ${countOf(a, "line")} only in A and ${b} only in B`,
  },
};

const polish: typeof english = {
  moves: (moves) => `${moves} ${polishForm(moves, "ruch", "ruchy", "ruchów")}`,
  descriptions: ["Znalezisko programu Krechy", "Znalezisko programu Krechy, który zaczął od podanej gry"],
  offLine: "Kwadratowa kropka leży poza swoją kreską, która nosi ten sam numer.",
  stray: (move, dot) => `${move} w punkcie ${dot}`,
  strays: (dots) => `Poza obrazkiem: kropka ${dots}.`,
  offLineMoves: "Ruchy, w których kropka leży poza swoją kreską:",
  offLineMove: (dot, from, to) => `kropka ${dot}, kreska od ${from} do ${to}`,
  comparison: {
    a: "A, okrągłe kropki i ciągłe pomarańczowe kreski",
    b: "B, kwadratowe kropki i przerywane niebieskie kreski",
    key: "Szare jest w obu grach, a czarne to start obu. Obwódka oznacza kropkę początkową tylko jednej z nich.",
    strays: "Pominięto kropki dalekie od wszystkich kresek.",
    sameGame: "Ta sama gra, z dokładnością do symetrii i kolejności ruchów",
    sameFamily: "Jedna rodzina",
    sameDots: "Te same kropki w różnych wariantach",
    otherStart: "te same kreski z innego startu",
    otherDots: (a, b) =>
      `Różne rodziny: ${a} ${polishForm(a, "kropka", "kropki", "kropek")} tylko w A i ${b} tylko w B`,
    otherLines: (a, b) => `${a} ${polishForm(a, "kreska", "kreski", "kresek")} tylko w A i ${b} tylko w B`,
  },
};

export function pictureWords(language: Language = DEFAULT_LANGUAGE): typeof english {
  return { en: english, pl: polish }[language];
}

export function titleOf(game: Game, language?: Language): string {
  return `Morpion Solitaire ${categoryLabel(categoryOfSearch(game))}: ${pictureWords(language).moves(game.moves.length)}`;
}

export function descriptionOf({ description }: Metadata, language?: Language): string | undefined {
  return pictureWords(language).descriptions[english.descriptions.indexOf(description ?? "")] ?? description;
}
