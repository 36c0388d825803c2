/** What the reader says of a file, in Polish. The English is in the reader's own tables, whose type these have. */
import { MAX_GAME_MOVES } from "../rules/game.ts";
import { formatPoint } from "../rules/geometry.ts";
import { CROSS_VARIANTS, VARIANTS } from "../rules/variant.ts";
import { polishForm } from "../text/language.ts";
import { type CauseWords, type NoteWords, type PlacedCause, putInWords, START_LIMITS } from "./causes.ts";

const MOVE_SHAPE = "ruch to sześć liczb: x y x0 y0 x1 y1";
const CORRECT_IT = "popraw to, a przed komentarzem postaw #";
const AS_PACK = "to pojedyncze słowo odczytano jako pack, ale";

const count = (value: number, ...forms: [string, string, string]): string => `${value} ${polishForm(value, ...forms)}`;
const countMoves = (value: number): string => count(value, "ruch", "ruchy", "ruchów");
const countNumbers = (value: number): string => count(value, "liczbę", "liczby", "liczb");
const countDots = (value: number): string => count(value, "kropkę", "kropki", "kropek");
const countPoints = (value: number): string => count(value, "punkt", "punkty", "punktów");

const CAUSES: CauseWords = {
  "bad-line": ({ length, fits }) =>
    `kreska musi biec przez ${countPoints(length)} poziomo, pionowo lub pod kątem 45 stopni${
      fits ? `; tu każda biegnie przez ${fits.length}, jak w ${fits.variants.join(" i ")}` : ""
    }`,
  "dot-not-on-line": ({ point, allowedBy }) =>
    `nowa kropka ${formatPoint(point)} nie leży na kresce${
      allowedBy ? `; pozwala na to tylko ${allowedBy}, czyli dosłowna treść zadania olimpijskiego` : ""
    }`,
  "dot-occupied": ({ point }) => `w punkcie ${formatPoint(point)} jest już kropka`,
  "missing-dot": ({ point, lacksStart }) =>
    `w punkcie ${formatPoint(point)} nie ma kropki${
      lacksStart ? "; w pliku nie ma wiersza „start:”, więc grę zaczęto od krzyża" : ""
    }`,
  overlap: ({ otherMove, variant, allowedBy }) =>
    `kreska nakłada się na kreskę z ruchu ${otherMove}${
      allowedBy ? ` jednym końcem, na co ${allowedBy} pozwala, a ${variant} nie` : ""
    }`,

  unreadable: () => "nie można odczytać pliku",
  "too-large": ({ inflated }) => `${inflated ? "zapis po rozpakowaniu" : "plik"} ma ponad 1 MB, a tyle wynosi limit`,
  "too-many-moves": () => `zapis ma ponad ${MAX_GAME_MOVES} ruchów, a tyle wynosi limit`,
  "not-text": () => "to nie jest tekst w UTF-8; zapisz grę jako zwykły tekst w kodowaniu UTF-8",
  picture: ({ type }) =>
    `to obraz (${type ?? "plansza tekstowa"}) bez zapisu gry; otwórz plik z grą albo SVG zapisany przez program Krechy`,
  empty: () => "nie ma tu gry: tekst jest pusty albo składa się z samych komentarzy",
  "unknown-format": ({ text }) =>
    `jest tu „${text}”, ale nie ma ruchów; znane formaty to zapis olimpijski, Pentasol, MSR, pack i JSON Gillioza`,
  "unknown-variant": ({ found }) => `plik podaje nieznany wariant „${found}”; znane warianty to ${VARIANTS.join(", ")}`,
  figure: ({ dots }) =>
    `to figura bez ruchów, która ma ${countDots(dots)}; zapis gry podaje kropki początkowe po „start:”, a pod nimi ruchy`,
  "no-transcript": () => "ten opis pochodzenia nie zawiera gry; jej zapis jest w osobnym pliku",

  "stray-word": ({ word }) => `„${word}” nie jest liczbą całkowitą; ${CORRECT_IT}`,
  "huge-number": ({ word }) => `„${word}” to za duża współrzędna; limit wynosi 10^15`,
  "row-width": ({ numbers }) => `wiersz ma ${countNumbers(numbers)}, a ${MOVE_SHAPE}`,
  "ends-width": ({ numbers }) => `wiersz ma ${countNumbers(numbers)}, a pozostałe podają końce kreski: x0 y0 x1 y1`,
  "lost-number": () => `gdzieś tu brakuje liczby albo jest o jedną za dużo; ${MOVE_SHAPE}`,
  "points-of-line": () =>
    "każdy wiersz wymienia wszystkie punkty kreski, a ruch to nowa kropka i dwa końce kreski: x y x0 y0 x1 y1",
  "no-lines": ({ misshapen, moves }) =>
    `po odczytaniu jako x y x0 y0 x1 y1 kreski nie ma w ${misshapen} z ${moves} ruchów, więc liczby znaczą co innego; zapisz nową kropkę, a po niej dwa końce kreski`,
  "last-move-first": () =>
    "ruchy są poprawne tylko od ostatniego do pierwszego; odwróć ich kolejność albo je ponumeruj",
  "opposite-sign": () => "ruchy są poprawne tylko z przeciwnym znakiem każdego przesunięcia; zmień znaki",
  "shifted-cross": ({ corner }) =>
    `ruchy są poprawne tylko wtedy, gdy róg kwadratu wokół krzyża leży w ${formatPoint(corner)}, a ten plik umieszcza go gdzie indziej; przesuń je`,

  "other-start": ({ dots }) => `gra ma na początku ${countDots(dots)}, i nie jest to żądany układ`,
  "start-not-cross": ({ variant, dots }) =>
    `${variant} zaczyna się od krzyża, a ta gra ma na początku ${countDots(dots)} w innym układzie`,
  "start-numbers": ({ numbers }) =>
    `wiersz „start:” ma podawać x i y każdej kropki, a zawiera ${countNumbers(numbers)}`,
  "start-too-many": () => `kropek początkowych może być najwyżej ${START_LIMITS.dots}`,
  "start-too-far": () => `kropki początkowe muszą leżeć najdalej ${START_LIMITS.coordinate} punktów od (0,0)`,
  "start-too-wide": () =>
    `kropki początkowe muszą się mieścić w kwadracie ${START_LIMITS.span} na ${START_LIMITS.span} punktów`,
  "start-repeats": ({ point }) => `kropka początkowa ${formatPoint(point)} występuje dwa razy`,

  "pentasol-row": ({ text }) => `„${text}” nie jest ruchem formatu Pentasol, takim jak „(25,27) | +2”; ${CORRECT_IT}`,
  "pentasol-point": ({ point }) =>
    `przy ${formatPoint(point)} brakuje kierunku (jednego z - | \\ /) i przesunięcia (od -2 do +2)`,

  "json-syntax": ({ column, found }) =>
    `ten JSON jest uszkodzony w kolumnie ${column}, ${found === undefined ? "gdzie kończy się za wcześnie; skopiuj go jeszcze raz, w całości" : `gdzie nie może stać „${found}”; poszukaj zbędnego albo brakującego przecinka, cudzysłowu lub nawiasu`}`,
  "json-unknown": () => "ten JSON nie jest zapisem MSR, czyli jednym obiektem z listą „moves”",
  "msr-variant": ({ found }) =>
    `pole „variant” musi mieć jedną z wartości ${CROSS_VARIANTS.join(", ")}${found === undefined ? "" : `, a nie „${found}”`}`,
  "msr-move": () => "ruch musi być obiektem z polami „x”, „y”, „dir” i „pos”",
  "msr-number": ({ field }) => `pole „${field}” musi być liczbą całkowitą o najwyżej 15 cyfrach`,
  "msr-direction": () => "pole „dir” musi mieć jedną z wartości H, V, DN, DP",
  "ms1-damaged": () => "tekst po „MS1:” jest uszkodzony albo ucięty; skopiuj go jeszcze raz, w całości i bez dodatków",
  "gillioz-field": ({ path }) =>
    `to JSON Gillioza, ale pola „${path}” brakuje albo jest błędne; zapisz grę jeszcze raz`,

  "pack-several": () => "plik mieści jeden pack, w jednym wierszu; złącz zawinięty pack albo podziel listę",
  "pack-closed-move": ({ character }) =>
    `${AS_PACK} znak ${character} oznacza ruch, którego nie można już wykonać; skopiuj je jeszcze raz`,
  "pack-tail": () => `${AS_PACK} ciągnie się ono po końcu gry; skopiuj je jeszcze raz`,
};

export const POLISH_NOTES: NoteWords = {
  "claimed-score": ({ claimed, moves }) => `Plik podaje wynik ${claimed}, ale zawiera ${countMoves(moves)}.`,
  "unfinished-pack": () =>
    "Pack nie ma sumy kontrolnej, a ta gra jest niedokończona: sprawdź, czy skopiowano go w całości.",
  "cut-link": ({ claimed, moves }) =>
    `Link jest ucięty: zawiera ${countMoves(moves)} z ${claimed}. Skopiuj go jeszcze raz, w całości.`,
  "pentasol-dialect": () =>
    "Brak wiersza z punktem odniesienia, więc plik odczytano jako odmianę formatu Pentasol z krzyżem na 1..10.",
  "dot-last": () => "Każdy ruch odczytano jako dwa końce kreski, a po nich nową kropkę: x0 y0 x1 y1 x y.",
  "ends-only": () => "Każdy ruch odczytano jako dwa końce kreski, x0 y0 x1 y1, z kropką w jej pustym punkcie.",
  "folded-start": ({ dots }) =>
    `Wiersz „start:” odczytano razem z dalszym ciągiem pod nim; ma w sumie ${countDots(dots)}.`,
  "bracket-minus": () => "Liczbę w nawiasie, taką jak (1), odczytano jako ujemną.",
  "numbered-order": () => "Ruchy ułożono według ich numerów, a nie według kolejności wierszy.",
};

export function describeCauseInPolish({ cause, move, line }: PlacedCause): string {
  const place = [move && `ruch ${move}`, line && `wiersz ${line}`].filter(Boolean).join(", ");
  const text = putInWords(CAUSES, cause);
  return place ? `${place}: ${text}` : text;
}
