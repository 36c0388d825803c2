import { describeCauseInPolish, POLISH_NOTES } from "@krechy/shared";
import type { replayWords as english } from "../english/replay.ts";
import { count, moves as countMoves, credit } from "./grammar.ts";

export const replayWords: typeof english = {
  files: {
    open: "Otwórz",
    save: "Zapisz",
    share: "Udostępnij",
    openTitle: "Otwórz grę",
    chooseFile: "Wybierz plik",
    pasteHere: "Albo wklej zapis gry lub link",
    openText: "Otwórz tekst",
    openAdvice:
      "Zapis olimpijski, Pentasol, MSR, pack, JSON Gillioza lub zapisany tu obraz SVG. Grę można też upuścić albo wkleić w dowolnym miejscu strony. Z kilku plików naraz powstaje ranking.",
    saveTitle: "Zapisz grę",
    withUndone: (moves) => `Dołącz ${count(moves, "cofnięty ruch", "cofnięte ruchy", "cofniętych ruchów")}`,
    holds: (moves, left) => `Razem ${countMoves(moves)}${left > 0 ? `, bez cofniętych (${left})` : ""}.`,
    cannotHold: "tej gry nie da się tak zapisać",
    cannotHoldStart: "nie zapisuje własnych kropek początkowych",
    formats: {
      krechy: ["Zapis olimpijski", "sześć liczb na ruch"],
      pentasol: ["Pentasol", "w tym formacie publikuje się rekordy"],
      msr: ["MSR", "JSON z wariantem i autorem"],
      ms1: ["Skrócony MSR", "to samo w jednym wierszu"],
      pack: ["Pack", "najkrótszy; gubi kolejność ruchów"],
      svg: ["Obraz SVG", "ostry w każdym rozmiarze; otwiera się też jako gra"],
      png: ["Obraz PNG", "do wiadomości i dokumentów"],
      text: ["Plansza tekstowa", "rysunek ze znaków"],
    },
    shareTitle: "Udostępnij grę",
    shareAdvice: "Link zawiera całą grę, więc nic nie trafia na serwer.",
    link: "Link",
    copy: "Kopiuj",
    copied: "Skopiowano.",
    copyByHand: "Zaznacz link i skopiuj go ręcznie.",
    unreadable: "Nie można odczytać pliku.",
    notOpened: (name) => (name ? `Nie otwarto pliku ${name}.` : "Nie otwarto gry."),
    notSaved: (reason) => `Nie zapisano pliku: ${reason}`,
    tooLarge: "obraz jest za duży dla tej przeglądarki; zapisz go jako SVG.",
    explain: describeCauseInPolish,
    notes: POLISH_NOTES,
  },
  ranking: {
    title: "Ranking plików",
    advice:
      "Upuść tu pliki albo cały folder; nic nie opuszcza tego komputera. Nazwisko pochodzi z wiersza „Autor:” albo z nazwy pliku. Gra z błędem liczy się do pierwszego błędnego ruchu.",
    asWritten: "taki, jak podaje plik",
    choose: "Wybierz pliki",
    chooseFolder: "Wybierz folder",
    folderRefused: "Przeglądarka nie udostępnia tu upuszczonego folderu. Naciśnij „Wybierz folder”.",
    save: "Zapisz CSV",
    reading: (read, files) => `Wczytano ${read} z ${files}…`,
    tally: (files, legal, copies) =>
      `${count(files, "plik", "pliki", "plików")}. Poprawne: ${legal}. Kopie innej gry: ${copies}.`,
    noFiles: "W tym folderze nie ma plików.",
    tooMany: (most) => `Naraz można otworzyć najwyżej ${count(most, "plik", "pliki", "plików")}.`,
  },
  compare: {
    action: "Porównaj z inną grą",
    title: "Porównaj z grą",
    stored: "Numer gry na farmie",
    takeStored: "Porównaj",
    boardLabel: "Dwie gry nałożone na siebie. Tabela zlicza różnice.",
    verdicts: {
      sameGame: "To ta sama gra, najwyżej obrócona, odbita lub z ruchami w innej kolejności.",
      sameFamily: "Jedna rodzina: te same kropki, ale inne kreski lub inny start.",
      different: "Dwie różne rodziny.",
    },
    laidOver:
      "Gra B jest obrócona, odbita i przesunięta tak, by najlepiej pasowała do A. Kropki liczymy razem z początkowymi.",
    dots: "Kropki",
    lines: "Kreski",
    parts: { both: "W obu", onlyA: "Tylko w A", onlyB: "Tylko w B" },
    replay: (letter) => `Odtwórz grę ${letter}`,
  },
  replay: {
    move: "Ruch",
    first: "Na początek",
    previous: "Ruch wstecz",
    next: "Ruch naprzód",
    last: "Na koniec",
    autoplay: "Odtwórz",
    pause: "Wstrzymaj",
    speed: "Ruchy na sekundę",
    takeOver: "Graj od tego miejsca",
    stopsEarly: "Gra urywa się na pierwszym błędnym ruchu.",
    stopsAtSlip: "Pliku nie da się odczytać do końca.",
    wrongOutOfView: "Ten ruch sięga zbyt daleko, by plansza pokazała go w całości.",
    onlyBeginning: "Plansza pokazuje tylko początek tej gry. Aby zapisać, udostępnić lub zgłosić sam początek:",
    keepBeginning: (moves) => `Zostaw tylko ${countMoves(moves)}`,
    alsoLegal: (variant) => `Poprawna także jako ${variant}.`,
    readAs: (variant) => `Odczytaj jako ${variant}`,
    offLine: (dots) =>
      `${dots === 1 ? "Kwadratowa kropka" : `Każda z ${dots} kwadratowych kropek`} leży poza swoją kreską, która nosi ten sam numer i łączy pięć wcześniejszych kropek.`,
    strays: (dots) => `Daleko poza widokiem: ${dots}.`,
    symmetric: "Gra jest symetryczna: półobrót przeprowadza ją na nią samą.",
    symmetricRecord: ({ score, holder, year }, lead) =>
      `Najlepszy znany nam opublikowany wynik gry symetrycznej to ${score} (${holder}, ${year}); ` +
      `${lead > 0 ? "ta gra go poprawia" : lead === 0 ? "ta gra go wyrównuje" : `ta gra ma o ${countMoves(-lead)} mniej`}.`,
    family: "Rodzina",
    familyMeaning:
      "Gry jednej rodziny kończą się tym samym układem kropek, z dokładnością do obrotu, odbicia i przesunięcia.",
    knownFamily: ({ score, published, ...record }) =>
      published
        ? `Należy do niej wynik ${score} (${credit(record)})`
        : `Należy do niej wynik ${score} programu Krechy; nie znamy w niej opublikowanej gry`,
    unknownFamily: "Żadna ze znanych nam rodzin rekordów",
    author: "Autor",
    description: "Opis",
    source: "Źródło",
    program: "Program",
    shelf: "Inne gry",
    shelved: {
      yourGame: "Twoja gra",
      earlierGame: "Wcześniejsza gra",
      yourBest: "Twój rekord",
      computersGame: "Ostatnia gra komputera",
      showcase: "Znalezisko programu Krechy",
    },
  },
};
