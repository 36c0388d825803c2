/** What Replay tells of a game beside its moves: its faults, the reader's notes, its other variants and its credits. */
import {
  categoryOfSearch,
  descriptionOf,
  familyId,
  formatPoint,
  type Game,
  isOffLine,
  isSymmetric,
  knownFamily,
  knownRecords,
  legalVariants,
  type Move,
  putInWords,
  strayMoves,
  unusualFigure,
} from "@krechy/shared";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { readInput } from "../files/link.ts";
import { explainError, openAfresh } from "../files/open.ts";
import { words } from "../language/language.ts";
import { Button, Problem } from "../ui/controls.tsx";
import { Icon } from "../ui/icons.tsx";
import { isBeginning, type Replayed, showReplay } from "./replayed.ts";
import { isWrongMoveOutOfView } from "./wrong-move.tsx";
import "../styles/replay.css";

export function Findings({ source }: { source: Replayed }): JSX.Element {
  const { game, metadata, name, error, notes = [], input } = source;
  const allowedBy = error && "allowedBy" in error.cause ? error.cause.allowedBy : undefined;
  return (
    <>
      {error && (
        <Problem>
          <b>{error.refusal ? words.replay.stopsEarly : words.replay.stopsAtSlip}</b> {explainError(error)}
          {isWrongMoveOutOfView(source) && ` ${words.replay.wrongOutOfView}`}
        </Problem>
      )}
      {allowedBy && input && (
        <Button onClick={() => openAfresh(readInput(input.bytes, allowedBy), name)}>
          {words.replay.readAs(allowedBy)}
        </Button>
      )}
      {notes.map((note) => (
        <p key={note.kind} class="file-note" role="status">
          <Icon name="warning" />
          {putInWords(words.files.notes, note)}
        </p>
      ))}
      {isBeginning(source) && (
        <>
          <p class="quiet">{words.replay.onlyBeginning}</p>
          <Button onClick={() => showReplay({ game, metadata, name })}>
            {words.replay.keepBeginning(game.moves.length)}
          </Button>
        </>
      )}
    </>
  );
}

export function OtherVariants({ source }: { source: Replayed }): JSX.Element | null {
  const { game, metadata, name, notes } = source;
  const others = useMemo(() => legalVariants(game).filter((variant) => variant !== game.variant), [game]);
  if (isBeginning(source)) return null;
  return (
    <>
      {others.map((variant) => (
        <div key={variant} class="row other-variant">
          <p>{words.replay.alsoLegal(variant)}</p>
          {/* The farm's number and provenance belong to the stored variant, so they stay behind. */}
          <Button onClick={() => showReplay({ game: { ...game, variant }, metadata, name, notes })}>
            {words.replay.readAs(variant)}
          </Button>
        </div>
      ))}
    </>
  );
}

/** What a reader needs to check the dots that lie off their lines. */
export function OffLineKey({ game }: { game: Game }): JSX.Element | null {
  const count = game.moves.filter(isOffLine).length;
  const strays = strayMoves(game).map((move) => `${move} ${formatPoint((game.moves[move - 1] as Move).dot)}`);
  if (count === 0) return null;
  return (
    <p class="off-line-key">
      {words.replay.offLine(count)} {strays.length > 0 && words.replay.strays(strays.join(", "))}
    </p>
  );
}

/** Measures a symmetric game against the records of its kind. */
export function Symmetry({ game }: { game: Game }): JSX.Element | null {
  const symmetric = useMemo(() => game.moves.length > 0 && isSymmetric(game), [game]);
  const record = knownRecords({ variant: game.variant, symmetric }).published;
  if (!symmetric) return null;
  return (
    <p class="symmetry">
      {words.replay.symmetric} {record && words.replay.symmetricRecord(record, game.moves.length - record.score)}
    </p>
  );
}

function Family({ game }: { game: Game }): JSX.Element {
  const id = useMemo(() => familyId(game), [game]);
  const known = knownFamily(id);
  return (
    <span class="family" title={words.replay.familyMeaning}>
      <code>{id}</code> {known ? words.replay.knownFamily(known) : words.replay.unknownFamily}
    </span>
  );
}

export function Credits({ source: replayed }: { source: Replayed }): JSX.Element {
  const { game, metadata = {} } = replayed;
  const { author, source, solver } = metadata;
  const figure = unusualFigure(categoryOfSearch(game));
  const program = [solver?.tool, solver?.method].filter(Boolean).join(", ");
  const facts: [string, ComponentChildren][] = [
    [words.variant, words.variantName(game.variant)],
    [words.start.figure, figure && words.start.figureName(figure)],
    [words.replay.family, !isBeginning(replayed) && <Family game={game} />],
    [words.replay.author, author],
    [words.replay.description, descriptionOf(metadata, words.language)],
    [words.replay.source, source],
    [words.replay.program, program],
  ];
  return (
    <dl class="facts">
      {facts.flatMap(([label, text]) =>
        text ? [<dt key={label}>{label}</dt>, <dd key={`${label}:`}>{text}</dd>] : [],
      )}
    </dl>
  );
}
