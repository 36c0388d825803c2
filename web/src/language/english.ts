/** Everything that the page says, in English. Its shape is the one that every other language must fill. */
import {
  crossVariantOf,
  isFigureName,
  isFreeVariant,
  type Language,
  RULES,
  STRATEGY_TABLE,
  type Strategy,
  type Variant,
} from "@krechy/shared";
import { farmWords } from "./english/farm.ts";
import { count, numbers, spell } from "./english/grammar.ts";
import { lendWords } from "./english/lend.ts";
import { replayWords } from "./english/replay.ts";

export const english = {
  ...numbers,
  ...replayWords,
  ...farmWords,
  lend: lendWords,
  language: "en" as Language,
  views: { play: "Play", replay: "Replay", watch: "Watch", lend: "Lend", race: "Race", ranking: "Ranking" },
  lightTheme: "Light theme",
  darkTheme: "Dark theme",
  cancel: "Cancel",
  close: "Close",
  notLoaded: (file: string): string => `${file} could not be loaded`,
  score: "Score",
  movesOpen: "Moves open",
  moveNumbers: "Move numbers",
  moves: (moves: number): string => count(moves, "move"),
  variant: "Variant",
  variantName: (variant: Variant): string =>
    crossVariantOf(variant) !== variant
      ? `${variant} · ${crossVariantOf(variant)}, ${isFreeVariant(variant) ? "free start" : "dot anywhere"}`
      : `${variant} · ${RULES[variant].touching ? "touching" : "disjoint"} ${spell(RULES[variant].length)}s`,
  strategy: "Search",
  strategyName: (strategy: Strategy): string => STRATEGY_TABLE[strategy].words.en.name,
  target: "Target score",
  moveBudget: "Move budget",
  noLimit: "no limit",
  board: {
    playLabel: "Board. Arrows move the cursor, N finds the next possible dot, Enter plays.",
    replayLabel: "Board. Left and right arrows step through the game.",
    watchLabel: (moves: number): string => `The best board: ${count(moves, "move")}`,
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
    fit: "Show the whole game",
  },
  play: {
    game: "Game",
    yourScore: "Your score",
    personalBest: "Personal best",
    hints: "Hints",
    undo: "Undo",
    redo: "Redo",
    undoAll: "Undo all",
    redoAll: "Redo all",
    newGame: "New game",
    notStored: "This browser is not keeping your game. Save it to a file before you leave.",
    begin: (length: number): string => `Pick an empty point that makes ${spell(length)} dots in a row.`,
    example: (length: number): string =>
      `Add a dot that makes ${spell(length)} dots in a row, and a line joins them. Try the big ring.`,
    advised: (letter: string): string => `The computer suggests ${letter}.`,
    played: (move: number, point: string): string => `Move ${move}: a dot at ${point}.`,
    cursor: (point: string, lines: number): string =>
      `${point}: ${lines === 0 ? "no move here" : count(lines, "possible line")}.`,
    whichLine: "Which line?",
    choose: (lines: number): string => `${lines} lines fit this dot. Which one?`,
    chooseSpare: (lines: number): string => `You can draw any of ${lines} lines with this dot. Which one?`,
    spare: (lines: number): string =>
      `${lines === 1 ? "Five dots are in a row" : `${lines} rows have five dots`} already, so your next dot may go on any empty point.`,
    dotFirst: "First put your dot on any empty point. The line is drawn after it.",
    lineChoice: (letter: string, from: string, to: string): string => `${letter}: from ${from} to ${to}`,
    occupied: "There is a dot here already. Pick an empty point.",
    overlaps: (move: number): string => `The line would overlap the line of move ${move}.`,
    touches: (move: number): string =>
      `The line would share a dot with the line of move ${move}, in the same direction.`,
    tooFew: (needed: number, found: number): string =>
      `A line needs ${spell(needed)} other dots, and the best line through this point has ${spell(found)}.`,
    suggested: (point: string, score: number): string => `Try ${point}. From there the computer reached ${score}.`,
    ended: (score: number): string => `No move is left: the game ends at ${score}.`,
    record: (score: number): string => `The published record is ${score}.`,
  },
  start: {
    edit: "Change the starting dots",
    boardLabel: "Board. Arrows move the cursor, Enter adds or removes a starting dot.",
    dots: "Starting dots",
    placed: (dots: number, needed: number): string => `${dots} of ${needed}`,
    add: (dots: number): string => `Add ${count(dots, "more dot")}: pick an empty point.`,
    remove: (dots: number): string => `Remove ${count(dots, "dot")}: pick a dot to take it away.`,
    ready: "Play from here, or pick points to add and remove dots.",
    noMove: "These dots allow no move: a line needs four of them in a row.",
    cursor: (point: string, hasDot: boolean): string => `${point}: ${hasDot ? "a dot" : "empty"}.`,
    tooFar: "That is too far out: the game could not be saved.",
    play: "Play from these dots",
    beginFrom: "Begin from",
    figure: "Start",
    figureName: (figure: string): string =>
      isFigureName(figure)
        ? { cross: "Cross", pipe: "Pipe", square: "Square" }[figure]
        : figure.endsWith("-dots")
          ? figure.replace("-", " ")
          : `Figure ${figure}`,
    howMany: "Number of dots",
    open: "Start from a file",
    openAdvice: "A grid of o and . or of 1 and 0, a list of points, or a game, whose starting dots are taken.",
    empty: "Empty sheet",
    present: "My game",
  },
  replace: {
    title: "Replace your game?",
    dotsTitle: "Wipe your starting dots?",
    text: (moves: number, undone: number): string =>
      `Your game of ${count(moves, "move")}${undone > 0 ? ` (${undone} undone)` : ""} will be wiped.`,
    startText: "Your starting dots will be wiped.",
    saveGame: "Save the game",
    saveDots: "Save the dots",
    saved: "Sent to your downloads.",
    action: "Replace it",
    dotsAction: "Wipe them",
  },
  earlier: {
    title: "Earlier games",
    advice:
      "You undid moves of these games and went another way. Pick one to go on with it; your present game takes its place here.",
  },
  rules: {
    title: "Rules",
    text: (length: number, touching: boolean): string =>
      `Add one dot and draw a line through it and ${spell(length - 1)} other dots in a row: across, down or diagonally. ` +
      (touching
        ? "Lines may cross or meet end to end, but never overlap. "
        : "Lines may cross, but two of the same direction may not share even one dot. ") +
      "Each line scores a point, and the game ends when no move is left.",
    freeStart: (variant: Variant, dots: number): string =>
      `In ${variant} you begin not from the cross, but from any ${count(dots, "dot")} that you choose.`,
    dotAnywhere: (variant: Variant): string =>
      `In ${variant} the line may also join five dots that are there already, as when one dot has completed two ` +
      "rows. Then your dot goes wherever you like: pick any empty point. It is drawn square, and its line bears its number.",
    sparePicture: "Five dots are in a row already. A line joins them, and the new dot goes somewhere else.",
    picture: (length: number): string =>
      `A new dot completes a row of ${spell(length)}, and a line is drawn through it.`,
  },
  keys: {
    title: "Keyboard",
    list: [
      ["← ↑ → ↓", "move the cursor on the board"],
      ["N, P", "next or previous possible dot"],
      ["Enter", "play"],
      ["A, B, … Esc", "choose a line, or cancel"],
      ["Ctrl+Z, Ctrl+Y", "undo, redo"],
      ["+ − 0", "zoom in, zoom out, show all"],
      ["Ctrl+wheel", "zoom at the pointer"],
    ] as [string, string][],
  },
  computer: {
    title: "Computer",
    playOn: "Play on",
    suggest: "Suggest a move",
    thinking: "Thinking…",
    stop: "Stop",
    liveDrawing: "Draw live",
    record: "Record so far",
    movesTried: "Moves tried",
    effort: (games: number, seconds: number): string =>
      games > 0 ? `${count(games, "game")} in ${numbers.duration(seconds)}` : numbers.duration(seconds),
    searching: (moves: number): string => `The computer is playing on from move ${moves + 1}.`,
    result: (score: number): string => `The computer's best game has ${count(score, "move")}.`,
    keep: "Keep it",
    back: "Back to my game",
    ends: {
      user: "Stopped.",
      target: "Target reached.",
      moves: "The move budget is spent.",
      exhausted: "Proven: no continuation is longer.",
      incomplete: "This game outgrows the computer's board, so not everything could be tried.",
    },
    cannotPlay: (variant: Variant): string => `The computer does not play ${variant}.`,
    refusedMove: (move: number): string => `the referee refused move ${move}`,
    failed: (reason: string): string => `The search could not run (${reason}). Reload the page and try again.`,
  },
  ending: {
    ask: "Is this ending the best?",
    proven: (score: number, kept: number): string => `Proven: after move ${kept}, nothing beats ${score}.`,
    goingBack: (seconds: number): string => `Going further back (${numbers.duration(seconds)})…`,
    optimal: (score: number): string => `Proven: no game from these starting dots beats ${score}.`,
    beaten: (move: number, score: number): string => `A different move ${move} leads to ${score}.`,
    show: "Replay the longer game",
  },
};

export type Words = typeof english;
