// Small games in which the optional mechanics are common, and meet each other.

const SYMBOLS = [
  { name: 'WILD', wild: true },
  ...['A', 'B', 'C', 'BOX'].map((name) => ({ name })),
  ...['COIN', 'BOMB', 'GATE'].map((name) => ({ name, scatter: true })),
];
export const ID = Object.fromEntries(SYMBOLS.map(({ name }, index) => [name, index + 1]));

const TABLE = { A: { 3: 9 }, B: { 3: 4 } };
const LINES = { type: 'lines', lines: [[1, 1, 1], [0, 0, 0], [2, 2, 2]], table: TABLE };
const COINS = {
  symbol: 'COIN',
  kind: 'prize',
  draw: [{ value: 2, weight: 3 }, { value: 5, weight: 2 }, { value: 70, weight: 1, jackpot: 'MAJOR' }],
};
const BOMBS = { symbol: 'BOMB', kind: 'multiplier', draw: [{ value: 2, weight: 1 }, { value: 3, weight: 1 }] };
const MYSTERY = { symbol: 'BOX', weights: { A: 1, WILD: 1, COIN: 1 } };
const PRIZES = [
  { weight: 1 },
  { weight: 1, credits: 11 },
  { weight: 1, credits: 300, jackpot: 'GRAND' },
  { weight: 1, credits: 1, spins: 2, phase: 'free' },
];

const game = (id, weights, phases, fields) => ({
  format: 1,
  id,
  grid: { cols: 3, rows: 3 },
  credits: 3,
  symbols: SYMBOLS,
  pays: [{ type: 'ways', table: TABLE }],
  reelSets: { main: { weights: { A: 4, B: 5, C: 8, ...weights } } },
  phases: Object.fromEntries(Object.entries(phases).map(([name, phase]) => [name, { reels: 'main', ...phase }])),
  ...fields,
});
const FREE_SPINS = [{ symbol: 'GATE', spins: { 1: 4 }, phase: 'free' }];

/** All that can happen to cells as they arrive, on reels of drawn heights. */
export const TUMBLER = game('tumbler', { WILD: 1, BOX: 1, COIN: 2, BOMB: 1 }, {
  base: {
    heights: { 1: 1, 2: 2, 3: 2 },
    cascade: { refill: 'main', multipliers: [1, 2] },
    mystery: MYSTERY,
    expand: { symbols: ['WILD'] },
    values: [{ ...COINS, paysFrom: 2 }, BOMBS],
  },
}, { maxWin: 40 });

export const DRIFTER = game('drifter', { WILD: 1, BOX: 1, COIN: 1 }, {
  base: {
    cascade: { direction: 'left', refill: 'main' },
    mystery: MYSTERY,
    expand: { symbols: ['WILD'], along: 'row' },
    values: [COINS],
  },
}, { pays: [{ ...LINES, lines: [[0, 1, 2]] }] });

export const STICKER = game('sticker', { WILD: 1, BOMB: 1, GATE: 1 }, {
  base: { sticky: { symbols: ['WILD'] }, triggers: FREE_SPINS },
  free: { sticky: { symbols: ['WILD', 'BOMB'], spins: 2 }, values: [BOMBS] },
});

/** One grid can start all three bonuses. Its reels are uneven. */
export const FAIR = game('fair', { COIN: 9, GATE: 3 }, {
  base: {
    multiplier: 2,
    values: [COINS],
    holdAndWin: { symbols: ['COIN'], count: 3, respins: 2, reels: 'main', fullGrid: 1000 },
    wheel: { symbol: 'GATE', count: 1, segments: PRIZES },
    pick: { symbol: 'GATE', count: 2, boxes: 4, picks: 2, prizes: PRIZES },
  },
  free: {},
}, { grid: { cols: 3, rows: 3, heights: [2, 3, 1] } });

/** Starts FAIR's wheel and pick, and wins nothing. */
export const TWO_GATES = { reels: [[ID.GATE, ID.GATE], [ID.C, ID.C, ID.C], [ID.C]] };

export const BOOK = game('book', { GATE: 1 }, {
  base: { triggers: FREE_SPINS },
  free: { featureSymbol: { weights: { A: 1, B: 1 } } },
}, {
  symbols: [...SYMBOLS, { name: 'ANY', members: ['A', 'B'] }],
  activeLines: [1, 3],
  pays: [
    { ...LINES, table: { A: { 2: 2, 3: 9 }, B: { 3: 4 }, ANY: { 3: 3 } } },
    { type: 'scatter', table: { GATE: { 2: 30 } } },
  ],
});

export const MECHANIC_GAMES = [TUMBLER, DRIFTER, STICKER, FAIR, BOOK];
