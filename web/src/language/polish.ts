import { crossVariantOf, isFigureName, isFreeVariant, RULES, STRATEGY_TABLE } from "@krechy/shared";
import type { Words } from "./english.ts";
import { farmWords } from "./polish/farm.ts";
import { count, moves, numbers } from "./polish/grammar.ts";
import { lendWords } from "./polish/lend.ts";
import { replayWords } from "./polish/replay.ts";

const dots = (value: number): string => count(value, "kropkę", "kropki", "kropek");

export const polish: Words = {
  ...numbers,
  ...replayWords,
  ...farmWords,
  lend: lendWords,
  language: "pl",
  views: { play: "Gra", replay: "Powtórka", watch: "Farma", lend: "Pomóż", race: "Wyścig", ranking: "Ranking" },
  lightTheme: "Jasny motyw",
  darkTheme: "Ciemny motyw",
  cancel: "Anuluj",
  close: "Zamknij",
  notLoaded: (file) => `nie udało się wczytać pliku ${file}`,
  score: "Wynik",
  movesOpen: "Możliwe ruchy",
  moveNumbers: "Numery ruchów",
  moves,
  variant: "Wariant",
  variantName: (variant) =>
    crossVariantOf(variant) !== variant
      ? `${variant} · ${crossVariantOf(variant)}, ${isFreeVariant(variant) ? "dowolny start" : "kropka gdziekolwiek"}`
      : `${variant} · ${RULES[variant].length === 5 ? "piątki" : "czwórki"} ${RULES[variant].touching ? "styczne" : "rozłączne"}`,
  strategy: "Metoda",
  strategyName: (strategy) => STRATEGY_TABLE[strategy].words.pl.name,
  target: "Docelowy wynik",
  moveBudget: "Limit ruchów",
  noLimit: "bez limitu",
  board: {
    playLabel: "Plansza. Strzałki przesuwają kursor, N wskazuje następną możliwą kropkę, Enter wykonuje ruch.",
    replayLabel: "Plansza. Strzałki w lewo i w prawo przewijają grę.",
    watchLabel: (length) => `Najlepsza plansza: ${moves(length)}`,
    zoomIn: "Powiększ",
    zoomOut: "Pomniejsz",
    fit: "Pokaż całą grę",
  },
  play: {
    game: "Gra",
    yourScore: "Twój wynik",
    personalBest: "Twój rekord",
    hints: "Podpowiedzi",
    undo: "Cofnij",
    redo: "Ponów",
    undoAll: "Cofnij wszystko",
    redoAll: "Ponów wszystko",
    newGame: "Nowa gra",
    notStored: "Ta przeglądarka nie zapamiętuje gry. Zapisz ją do pliku, zanim wyjdziesz.",
    begin: (length) => `Wskaż wolny punkt, który dopełni rząd ${length === 5 ? "pięciu" : "czterech"} kropek.`,
    example: (length) =>
      `Dostaw kropkę, która dopełni rząd ${length === 5 ? "pięciu" : "czterech"} kropek, a połączy je kreska. Zacznij od dużego kółka.`,
    advised: (letter) => `Komputer radzi ${letter}.`,
    played: (move, point) => `Ruch ${move}: kropka w punkcie ${point}.`,
    cursor: (point, lines) =>
      `${point}: ${lines === 0 ? "tu nie ma ruchu" : count(lines, "możliwa kreska", "możliwe kreski", "możliwych kresek")}.`,
    whichLine: "Która kreska?",
    choose: (lines) =>
      `Przez tę kropkę można poprowadzić ${count(lines, "kreskę", "kreski", "kresek")}. Którą wybierasz?`,
    chooseSpare: (lines) =>
      `Z tą kropką masz do wyboru ${count(lines, "kreskę", "kreski", "kresek")}. Którą wybierasz?`,
    spare: (lines) =>
      `${lines === 1 ? "Pięć kropek stoi już w rzędzie" : `Masz ${count(lines, "gotowy rząd", "gotowe rzędy", "gotowych rzędów")} po pięć kropek`}, więc kropkę możesz postawić gdziekolwiek.`,
    dotFirst: "Najpierw postaw kropkę w dowolnym wolnym punkcie. Kreska będzie potem.",
    lineChoice: (letter, from, to) => `${letter}: od ${from} do ${to}`,
    occupied: "Tu już jest kropka. Wskaż wolny punkt.",
    overlaps: (move) => `Kreska nałożyłaby się na kreskę z ruchu ${move}.`,
    touches: (move) => `Kreska miałaby wspólną kropkę z kreską z ruchu ${move}, która biegnie w tym samym kierunku.`,
    tooFew: (needed, found) =>
      `Do kreski potrzeba ${needed === 4 ? "czterech" : "trzech"} innych kropek, a w najlepszym rzędzie przez ten punkt ` +
      `${["nie ma żadnej", "jest tylko jedna", "są tylko dwie", "są tylko trzy"][found]}.`,
    suggested: (point, score) => `Spróbuj w punkcie ${point}. Komputer doszedł stamtąd do wyniku ${score}.`,
    ended: (score) => `Nie ma już ruchów: gra kończy się wynikiem ${score}.`,
    record: (score) => `Opublikowany rekord: ${score}.`,
  },
  start: {
    edit: "Zmień kropki początkowe",
    boardLabel: "Plansza. Strzałki przesuwają kursor, Enter stawia lub usuwa kropkę początkową.",
    dots: "Kropki początkowe",
    placed: (placed, needed) => `${placed} z ${needed}`,
    add: (missing) => `Postaw jeszcze ${dots(missing)}: wskaż wolny punkt.`,
    remove: (spare) => `Usuń ${dots(spare)}: wskazana kropka znika.`,
    ready: "Zacznij grę albo wskazuj punkty, by stawiać i usuwać kropki.",
    noMove: "W tym układzie nie ma ruchu: kreska wymaga czterech kropek w rzędzie.",
    cursor: (point, hasDot) => `${point}: ${hasDot ? "kropka" : "wolny punkt"}.`,
    tooFar: "To za daleko: takiej gry nie dałoby się zapisać.",
    play: "Graj z tego układu",
    beginFrom: "Punkt wyjścia",
    figure: "Figura początkowa",
    figureName: (figure) =>
      isFigureName(figure)
        ? { cross: "Krzyż", pipe: "Rura", square: "Kwadrat" }[figure]
        : figure.endsWith("-dots")
          ? count(Number.parseInt(figure, 10), "kropka", "kropki", "kropek")
          : `Figura ${figure}`,
    howMany: "Liczba kropek",
    open: "Figura z pliku",
    openAdvice: "Siatka ze znaków o i . albo 1 i 0, lista punktów albo gra, z której wzięte będą kropki początkowe.",
    empty: "Pusta kartka",
    present: "Start mojej gry",
  },
  replace: {
    title: "Zastąpić twoją grę?",
    dotsTitle: "Usunąć twój układ kropek?",
    text: (length, undone) =>
      `Twoja gra (${moves(length)}${undone > 0 ? `, w tym ${count(undone, "cofnięty", "cofnięte", "cofniętych")}` : ""}) ` +
      "zniknie z planszy.",
    startText: "Twój układ kropek zniknie z planszy.",
    saveGame: "Zapisz grę",
    saveDots: "Zapisz kropki",
    saved: "Plik jest w pobranych.",
    action: "Zastąp",
    dotsAction: "Usuń",
  },
  earlier: {
    title: "Wcześniejsze gry",
    advice:
      "W tych grach cofnięte ruchy zastąpiono innymi. Wybierz jedną, by do niej wrócić; obecna gra trafi wtedy na tę listę.",
  },
  rules: {
    title: "Zasady",
    text: (length, touching) =>
      `Dostaw jedną kropkę i poprowadź kreskę przez nią i ${length === 5 ? "cztery" : "trzy"} inne kropki w rzędzie: ` +
      "poziomo, pionowo lub po przekątnej. " +
      (touching
        ? "Kreski mogą się krzyżować i stykać końcami, ale nie mogą się nakładać. "
        : "Kreski mogą się krzyżować, ale dwie o tym samym kierunku nie mogą mieć żadnej wspólnej kropki. ") +
      "Każda kreska to punkt, a gra kończy się, gdy zabraknie ruchów.",
    freeStart: (variant, needed) =>
      `W wariancie ${variant} nie zaczynasz od krzyża: rozstawiasz ${dots(needed)} tak, jak chcesz.`,
    dotAnywhere: (variant) =>
      `W wariancie ${variant} kreska może też połączyć pięć kropek, które już są, na przykład gdy jedna kropka ` +
      "dopełniła dwa rzędy. Wtedy swoją kropkę stawiasz, " +
      "gdzie chcesz: wskaż dowolny wolny punkt. Taka kropka jest kwadratowa, a jej kreska nosi jej numer.",
    sparePicture: "Pięć kropek stoi już w rzędzie. Łączy je kreska, a nowa kropka trafia gdzie indziej.",
    picture: (length) =>
      `Nowa kropka dopełnia rząd ${length === 5 ? "pięciu" : "czterech"} kropek, przez który biegnie kreska.`,
  },
  keys: {
    title: "Klawiatura",
    list: [
      ["← ↑ → ↓", "przesuń kursor po planszy"],
      ["N, P", "następna lub poprzednia możliwa kropka"],
      ["Enter", "wykonaj ruch"],
      ["A, B, … Esc", "wybierz kreskę lub zrezygnuj"],
      ["Ctrl+Z, Ctrl+Y", "cofnij, ponów"],
      ["+ − 0", "powiększ, pomniejsz, pokaż całość"],
      ["Ctrl+kółko", "powiększ przy wskaźniku"],
    ],
  },
  computer: {
    title: "Komputer",
    playOn: "Dokończ grę",
    suggest: "Podpowiedz ruch",
    thinking: "Myślę…",
    stop: "Zatrzymaj",
    liveDrawing: "Rysuj na żywo",
    record: "Rekord",
    movesTried: "Sprawdzone ruchy",
    effort: (games, seconds) =>
      games > 0 ? `${count(games, "gra", "gry", "gier")} w ${numbers.duration(seconds)}` : numbers.duration(seconds),
    searching: (length) => `Komputer gra dalej od ruchu ${length + 1}.`,
    result: (score) => `Najlepsza gra komputera ma ${moves(score)}.`,
    keep: "Zachowaj",
    back: "Wróć do mojej gry",
    ends: {
      user: "Zatrzymano.",
      target: "Cel osiągnięty.",
      moves: "Limit ruchów wyczerpany.",
      exhausted: "Udowodniono, że dłuższej kontynuacji nie ma.",
      incomplete: "Ta gra nie mieści się na planszy komputera, więc nie wszystko udało się sprawdzić.",
    },
    cannotPlay: (variant) => `Komputer nie gra w wariancie ${variant}.`,
    refusedMove: (move) => `sędzia odrzucił ruch ${move}`,
    failed: (reason) => `Nie udało się uruchomić szukania (${reason}). Odśwież stronę i spróbuj ponownie.`,
  },
  ending: {
    ask: "Czy ta końcówka jest najlepsza?",
    proven: (score, kept) => `Udowodniono: po ruchu ${kept} nie da się przebić wyniku ${score}.`,
    goingBack: (seconds) => `Komputer cofa się dalej (${numbers.duration(seconds)})…`,
    optimal: (score) => `Udowodniono: z tych kropek początkowych żadna gra nie przebije wyniku ${score}.`,
    beaten: (move, score) => `Inny ruch ${move} prowadzi do wyniku ${score}.`,
    show: "Odtwórz dłuższą grę",
  },
};
