// A game is its seed and a log of what the player did. Everything else is worked out from those.
//
// In the log, a box's name is an entry, and a list of the places of the dice held is a roll.
const PLACES = [0, 1, 2, 3, 4];

// Each die depends only on the seed and on when it is thrown, so a reload cannot change it.
// Saved games rely on this function: it is FNV-1a, mixed by MurmurHash3's last step.
function die(...when) {
  let hash = 0x811c9dc5;
  for (const letter of when.join("/")) hash = Math.imul(hash ^ letter.codePointAt(0), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return 1 + Math.floor((((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32) * 6);
}

function choose(solved, game, action) {
  const { card, roll, rerolls, turn } = game;
  const moves = solved.moves(card, roll, rerolls);
  const held = Array.isArray(action) && action.map((place) => roll[place]).sort().join();
  const move = moves.find(({ box, keep }) => (keep ? keep.join() === held : box === action));
  if (!move) throw new Error("The log holds a move that the rules do not allow.");
  game.choices.push({ turn, card, roll, rerolls, move, best: moves[0] });
  game.loss += move.loss;
  return move;
}

// `roll` is null until a turn's first roll. `written` has the entry in each box that is filled.
function replay(solved, seed, log) {
  const game = { turn: 1, card: solved.emptyCard, roll: null, rerolls: 3, score: 0, loss: 0, choices: [], written: new Map() };
  for (const action of log) {
    if (!game.roll && (action.length !== 0 || !game.card.open.length)) throw new Error("The log skips a roll.");
    const move = game.roll && choose(solved, game, action);
    if (move?.box) {
      game.written.set(move.box, move);
      Object.assign(game, { turn: game.turn + 1, card: move.left, roll: null, rerolls: 3, score: game.score + move.gain });
    } else {
      game.rerolls -= 1;
      game.roll = PLACES.map((place) => (action.includes(place) ? game.roll[place] : die(seed, game.turn, game.rerolls, place)));
    }
  }
  return game;
}

export { replay };
