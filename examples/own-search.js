// Compares a search of your own with Krechy's, on the same seeds and for the same time. Put yours in place of `mine`.
//
//   node examples/own-search.js [seconds a run] [runs]
import { newGame, replay, search } from "krechy";

const seconds = Number(process.argv[2] ?? 2);
const runs = Number(process.argv[3] ?? 5);

/** Nested Monte Carlo search of level 1: try each move with a random ending, and follow the best game so far. */
function mine(opening, { seed, maxSeconds }) {
  const deadline = performance.now() + 1000 * maxSeconds;
  const randomBelow = generator(seed);
  let best = opening;
  for (;;) {
    const { position } = replay(opening);
    let leader = opening;
    for (let moves = position.legalMoves(); moves.length > 0; moves = position.legalMoves()) {
      for (const move of moves) {
        const ending = position.copy();
        ending.play(move);
        for (let next = ending.legalMoves(); next.length > 0; next = ending.legalMoves()) {
          ending.play(next[randomBelow(next.length)]);
        }
        if (ending.score > leader.moves.length) leader = ending.game;
        if (leader.moves.length > best.moves.length) best = leader;
        if (performance.now() >= deadline) return { game: best };
      }
      position.play(leader.moves[position.score]);
    }
  }
}

/** `Math.random` takes no seed. */
function generator(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

const searches = {
  mine,
  nrpa: (opening, options) => search(opening, { ...options, strategy: "nrpa", settings: { level: 3 } }),
  archive: search,
};

for (const [name, run] of Object.entries(searches)) {
  const scores = [];
  for (let seed = 1; seed <= runs; seed++) {
    const { game } = await run(newGame("5T"), { seed, maxSeconds: seconds });
    const { position, foul } = replay(game);
    if (foul) throw new Error(`move ${foul.move} of the game of ${name} is illegal`);
    scores.push(position.score);
  }
  const mean = scores.reduce((sum, score) => sum + score) / runs;
  console.log(`${name.padEnd(8)} mean ${mean.toFixed(1)}, from ${scores.join(" ")}`);
}
