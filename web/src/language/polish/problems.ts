/** The farm's refusals in Polish. A `detail` comes from the system, which speaks English. */
import {
  describeProblem,
  type FieldFault,
  type Problem,
  type ProblemWording,
  type ReadError,
  STRATEGY_TABLE,
} from "@krechy/shared";
import { count, moves } from "./grammar.ts";

type Names = Readonly<Record<string, string>>;

const FIELDS: Names = {
  start: "figura początkowa",
  from: "gra z ustalonymi ruchami",
  warm: "gra do poprawienia",
  prefix: "ustalone ruchy",
  variant: "wariant",
  strategy: "sposób szukania",
  seed: "ziarno",
  settings: "ustawienia",
  symmetric: "symetria",
  depth: "głębokość",
  name: "nazwa",
  weight: "waga",
  audit: "udział kontroli",
  target: "docelowy wynik",
  time: "czas",
  threadTime: "czas wątków",
  maxMoves: "limit ruchów",
};
const SEARCHES: Names = Object.fromEntries(
  Object.entries(STRATEGY_TABLE).map(([name, { words }]) => [name, words.pl.name]),
);
const ORIGINS: Names = { found: "znalezionej ", derived: "wyprowadzonej z importu ", imported: "zaimportowanej " };
const LIMITS: Names = { target: "wyniku", time: "czasu", moves: "ruchów", "thread-time": "czasu wątków" };
const ENDINGS: Names = {
  exhausted: "przeszukało wszystko",
  incomplete: "nie zdołało przeszukać wszystkiego",
  user: "zatrzymano je",
  signal: "przerwano je",
};
const MANY = { requests: "zapytań", writes: "zmian", files: "plików", pictures: "obrazków PNG" };
const NEEDS_TOKEN = "ta farma nie ma tokenu, więc przyjmuje żądania tylko z własnej strony na własnym komputerze";

const named = (names: Names, key: string): string => names[key] ?? key;
const fieldName = (field: string): string => named(FIELDS, field).replace("settings.", "");
const reached = (limit: string): string => `osiągnęło limit ${named(LIMITS, limit)}`;

/** A clause, with no capital and no full stop. `explain` words the fault of a game. */
export function problemInPolish(problem: Problem, explain: (error: ReadError) => string): string {
  const wording: ProblemWording = {
    malformed: ({ detail }) => `zapytanie jest źle zbudowane: ${detail}`,
    "not-json": ({ detail }) => `treść zapytania to nie JSON: ${detail}`,
    "bad-fields": ({ faults }) =>
      faults.map((fault) => [fieldName(fault.field), advise(fault)].filter(Boolean).join(": ")).join("; "),
    "bad-form": () => "treść zapytania nie jest formularzem, za który się podaje",
    "form-games": (form) =>
      `formularz zawiera ${count(form.count, "grę", "gry", "gier")}; wyślij jedną, jako plik albo w polu game`,
    "prefix-without-game": () => "ruchy można ustalić tylko z jakiejś gry; podaj także tę grę",
    "prefix-too-long": (game) => `trzeba ustalić ${moves(game.prefix)}, a gra ma ich tylko ${game.moves}`,
    "warm-unsupported": ({ strategy }) =>
      `grę poprawia tylko szukanie z archiwum; ${named(SEARCHES, strategy)} może grać dalej od ustalonych ruchów`,
    "settings-unsupported": ({ strategy, setting }) => `${named(SEARCHES, strategy)} nie ma ustawienia ${setting}`,
    "free-start-unsupported": ({ strategy, variant }) =>
      `${named(SEARCHES, strategy)} nie przesuwa kropek początkowych; w wariancie ${variant} ` +
      "zacznij od planszy z kropkami",
    "fixed-start-unsupported": ({ strategy }) =>
      `${named(SEARCHES, strategy)} samo wybiera kropki początkowe; zacznij od pustej planszy albo szukaj inaczej`,
    "figure-unsupported": ({ variant }) =>
      `w wariancie ${variant} kropki początkowe się wybiera, więc podaj ich liczbę; dla figury wybierz wariant bez #`,
    "dots-unsupported": ({ variant }) => `${variant} zaczyna się od figury; liczbę kropek podaje się tylko w 5T# i 5D#`,
    "free-dots": ({ dots, least, most }) => `wybierać można od ${least} do ${most} kropek, a nie ${dots}`,
    "start-too-wide": ({ span }) =>
      `te kropki nie mieszczą się na planszy szukania, która ma ${span} na ${span} punktów`,
    "search-unsupported": ({ strategy, variant }) =>
      `${named(SEARCHES, strategy)} nie działa w wariancie ${variant}; wybierz inny sposób szukania`,
    "warm-mismatch": ({ field, move }) => {
      const cause = field === "warm" ? `jej ruch ${move} nie może po nich nastąpić` : `brak w niej ruchu ${move}`;
      const detail = field ? cause : "zaczyna się od innych kropek";
      return `gra do poprawienia nie pasuje do ustalonych ruchów: ${detail}; podaj inną albo nie ustalaj żadnych`;
    },
    "symmetric-unsupported": () => "gry symetryczne znajduje tylko szukanie z archiwum, i tylko od krzyża",
    "not-symmetric": ({ field, move }) =>
      `${fieldName(field)} nie jest symetryczna: ruch ${move} nie ma obrazu w półobrocie`,
    "depth-needed": () => "liczenie wymaga głębokości, czyli liczby ruchów, do której ma liczyć",
    "depth-unsupported": ({ strategy }) => `głębokość dotyczy liczenia; ${named(SEARCHES, strategy)} jej nie ma`,
    "token-needed": () => "to wymaga tokenu, z którym uruchomiono farmę",
    "token-wrong": () => "to nie ten token; podaj ten, z którym uruchomiono farmę",
    "foreign-host": ({ host }) => `${NEEDS_TOKEN}, a nie pod nazwą „${host}”; uruchom ją z tokenem`,
    "foreign-page": ({ origin }) => `${NEEDS_TOKEN}, a nie ze strony ${origin}; uruchom ją z tokenem`,
    "guest-key": () => "ten link jest nieważny albo został cofnięty; poproś właściciela farmy o nowy",
    "guest-no-key": () =>
      "żądanie dotarło bez klucza z linku; być może serwer pośredniczący usuwa nagłówek Authorization, który musi przekazywać",
    proxied: () => `${NEEDS_TOKEN}, a nie przez pośrednika; uruchom ją z tokenem`,
    "guest-exists": ({ name }) => `gość ${name} ma już link`,
    "invite-unguarded": () => "link dla innych komputerów wymaga farmy z tokenem; uruchom ją z tokenem",
    "no-guest": ({ name }) => `nie ma gościa ${name}`,
    "guests-unsupported": () => "ten koordynator nie przyjmuje gości",
    "too-many-guests": ({ limit }) => `liczba gości z linkami doszła do limitu (${limit}); najpierw cofnij jeden`,
    "guest-busy": () =>
      "z tego linku korzysta zbyt wiele komputerów albo zbyt często; poczekaj albo poproś o link z większą liczbą wątków",
    "no-route": ({ path }) => `pod adresem ${path} nic nie ma; listę adresów podaje /api/openapi.json`,
    "no-hunt": ({ id }) => `nie ma polowania ${id}`,
    "no-certificate": ({ id }) =>
      `polowanie ${id} nie ma certyfikatu: ma go dowód rozpoczęty z certificate=1, gdy już coś rozstrzygnie`,
    "no-game": ({ id }) => `nie ma gry nr ${id}`,
    "no-record": ({ variant, figure, origin = "", symmetric }) =>
      `nie ma jeszcze ${named(ORIGINS, origin)}${symmetric ? "symetrycznej " : ""}gry w wariancie ${variant}${figure ? ` (${figure})` : ""}; rozpocznij polowanie albo zgłoś grę`,
    "wrong-method": ({ path, method, allowed }) => `${path} przyjmuje ${allowed.join(" lub ")}, a nie ${method}`,
    "hunt-finished": ({ id, stoppedBy }) =>
      `polowanie ${id} już się skończyło (${ENDINGS[stoppedBy] ?? reached(stoppedBy)}), więc nie można go wstrzymać`,
    "hunt-exhausted": ({ id }) => `polowanie ${id} przeszukało już wszystko; rozpocznij inne`,
    "limit-reached": ({ id, limit }) => `polowanie ${id} ${reached(limit)}; podaj wyższy`,
    "too-many-hunts": ({ limit }) =>
      `liczba trwających polowań doszła do limitu (${limit}); najpierw zatrzymaj albo wstrzymaj jedno`,
    "imports-full": ({ games, megabytes }) =>
      `farma mieści do ${games} zaimportowanych gier lub ${megabytes} MB i jest pełna; ` +
      "przyjmie już tylko grę lepszą od najlepszej w jej wariancie",
    "body-too-large": ({ megabytes }) => `zapytanie ma ponad ${megabytes} MB; gra może mieć do 1 MB`,
    "metadata-too-large": ({ kilobytes }) => `autor, opis i etykiety gry zajmują ponad ${kilobytes} kB; skróć je`,
    "illegal-game": ({ field, error }) => (field ? `${fieldName(field)}: ${explain(error)}` : explain(error)),
    "unfit-format": ({ format }) => `tej gry nie da się zapisać w formacie ${format}; wybierz inny`,
    "rate-limit": ({ what, limit, seconds }) =>
      `limit ${MANY[what]} z jednego adresu to ${limit} na minutę; spróbuj ponownie za ${seconds} s`,
    internal: () => "koordynator nie zdołał odpowiedzieć; przyczynę podaje jego dziennik",
    busy: ({ what }) => `czeka już zbyt wiele ${MANY[what]}; spróbuj ponownie za chwilę`,
    "upload-stalled": () => "wysyłanie szło zbyt wolno, a inni czekali na miejsce; wyślij jeszcze raz",
    "too-many-watchers": ({ limit }) => `liczba śledzących farmę doszła do limitu (${limit}); spróbuj później`,
    "store-failed": () => "baza gier zawiodła i koordynator kończy pracę; przyczynę podaje jego dziennik",
    trouble: ({ detail }) => `farma nie może teraz pracować: ${detail}`,
  };
  return describeProblem(problem, wording);
}

function advise(fault: FieldFault): string {
  switch (fault.expected) {
    case "whole-number":
      return `podaj liczbę całkowitą od ${fault.least} do ${fault.most}`;
    case "number":
      return `podaj liczbę od ${fault.least} do ${fault.most}`;
    case "one-of":
      return `wybierz spośród: ${fault.choices.join(", ")}`;
    case "known-field":
      return `nie ma takiego pola; są: ${fault.choices.join(", ")}`;
    case "duration":
      return "podaj czas większy od zera, na przykład 90s, 10m, 2h albo 7d";
    case "text":
      return "podaj tekst pliku z grą";
    case "family":
      return "podaj identyfikator rodziny: 12 cyfr szesnastkowych";
    case "games":
      return `podaj listę od 1 do ${fault.most} gier`;
    case "name":
      return `podaj jeden wiersz, od 1 do ${fault.most} znaków`;
    case "object":
      return fault.field ? "podaj obiekt JSON" : "treść zapytania musi być obiektem JSON";
  }
}
