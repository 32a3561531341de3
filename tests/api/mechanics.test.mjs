// The optional mechanics as a client sees them: each step follows from the one before and its fields.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { startDaemon } from '../support/daemon.mjs';
import { BOOK, DRIFTER, FAIR, ID, MECHANIC_GAMES, STICKER, TUMBLER, TWO_GATES } from '../support/mechanics.mjs';
import { assertOneRound, ok, refused } from '../support/rounds.mjs';
import { playOut } from '../support/variety.mjs';

const BET = 30;
const WORTH = 10;
const SEEDS = 150;

const daemon = await startDaemon({ games: MECHANIC_GAMES });
after(() => daemon.stop());

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const at = (reels, [row, col]) => reels[col][row];
const put = (reels, [row, col], symbol) => (reels[col][row] = symbol);
const where = (reels, ...symbols) =>
  reels.flatMap((reel, col) => reel.flatMap((symbol, row) => (symbols.includes(symbol) ? [[row, col]] : [])));
const winsOf = (step, type) => step.winningLinesDetails.filter((win) => win.type === type);
const valueAt = (step, place) => step.values.find(({ position }) => String(position) === String(place))?.value;
const isLanding = ({ action }) => action === 'spin' || action === 'free-spin';

/** Gives `{step, before}` for each step of many rounds. */
async function stepsOf(game, terms) {
  const pairs = [];
  for (let seed = 0; seed < SEEDS; seed++) {
    const { steps } = await playOut(daemon, { game: game.id, bet: BET, seed, ...terms }, seed);
    pairs.push(...steps.map((step, index) => ({ step, before: steps[index - 1] })));
  }
  return pairs;
}
const played = new Map();
for (const game of MECHANIC_GAMES) played.set(game, await stepsOf(game));

/** The steps that `wanted` picks, of which there must be some. */
function some(games, wanted) {
  const pairs = games.flatMap((game) => played.get(game)).filter(({ step, before }) => wanted(step, before));
  assert.notEqual(pairs.length, 0, String(wanted));
  return pairs;
}

test('payouts add up to the win, and wins to the total', () => {
  some([TUMBLER], (step) => step.capped);
  for (const { step, before } of some(MECHANIC_GAMES, () => true)) {
    assert.equal(sum(step.winningLinesDetails.map(({ payout }) => payout)), step.win);
    assert.equal((before?.totalWin ?? 0) + step.win, step.totalWin);
  }
});

test('a round is the same by steps, with auto, by replay and from the journal', async () => {
  const actions = new Set();
  for (const { id } of MECHANIC_GAMES) {
    for (let seed = 0; seed < 12; seed++) {
      for (const { action } of await assertOneRound(daemon, { game: id, bet: BET, seed })) actions.add(action);
    }
  }
  assert.deepEqual([...actions].sort(), ['cascade-step', 'free-spin', 'pick', 'respin', 'spin', 'wheel']);
});

test('moves, spawns and expansions turn the old grid into the new', () => {
  for (const game of [TUMBLER, DRIFTER]) some([game], (step) => step.hadRemoval && step.expanded && step.mystery);
  for (const { step, before } of some([TUMBLER, DRIFTER], ({ hadRemoval }) => hadRemoval)) {
    const reels = structuredClone(before.reels);
    for (const position of step.removedPositions) put(reels, position, 0);
    for (const { from, to } of step.moves) put(reels, to, at(before.reels, from));
    for (const { position, symbol } of step.spawns) put(reels, position, symbol);
    for (const { positions, symbol } of step.expanded ?? []) positions.forEach((each) => put(reels, each, symbol));
    assert.deepEqual(reels, step.reels);
  }
});

test('`replaced` gives the grid before an expansion, on which every mystery symbol became one symbol', () => {
  for (const { step } of some([TUMBLER, DRIFTER], ({ expanded, mystery }) => expanded || mystery)) {
    const reels = structuredClone(step.reels);
    for (const { symbol, from, positions, replaced } of step.expanded ?? []) {
      const inLane = ([row, col]) => (step.game === TUMBLER.id ? col === from[1] : row === from[0]);
      assert.deepEqual(positions, where(step.reels, ...Object.values(ID)).filter(inLane));
      assert.ok(positions.every((each) => at(step.reels, each) === symbol));
      positions.forEach((each, index) => put(reels, each, replaced[index]));
      assert.equal(at(reels, from), ID.WILD);
    }
    assert.deepEqual(where(reels, ID.BOX), []);
    if (!step.mystery) continue;
    assert.equal(step.mystery.from, ID.BOX);
    assert.ok(step.mystery.positions.every((each) => at(reels, each) === step.mystery.symbol));
  }
});

test('heights are those of the reels, and hold through the cascades', () => {
  for (const { step, before } of played.get(TUMBLER)) {
    assert.deepEqual(step.heights, step.reels.map((reel) => reel.length));
    assert.equal(step.ways, step.heights.reduce((ways, height) => ways * height));
    assert.deepEqual(step.heights, (before ?? step).heights);
  }
});

test('force and evaluate take lower reels only where heights are drawn', async () => {
  const reels = [[ID.A], [ID.A, ID.A], [ID.C, ID.A, ID.C]];
  const [step] = await assertOneRound(daemon, { game: TUMBLER.id, bet: BET, seed: 1, force: { reels } });
  assert.deepEqual([step.reels, step.heights, step.ways, step.win], [reels, [1, 2, 3], 6, 2 * 9 * WORTH]);
  const evaluate = (game, grid) => daemon.post('/v1/maths/evaluate', { game: game.id, bet: BET, reels: grid });
  assert.deepEqual((await ok(evaluate(TUMBLER, reels))).winningLinesDetails, step.winningLinesDetails);
  for (const [game, grid] of [[TUMBLER, [[], [2], [2]]], [TUMBLER, [[2, 2, 2, 2], [2], [2]]], [FAIR, reels]]) {
    for (const sent of [evaluate(game, grid), daemon.post('/v1/spin', { game: game.id, bet: BET, force: { reels: grid } })]) {
      const { status, body } = await sent;
      assert.deepEqual([status, body.pointer.endsWith('/reels/0')], [422, true]);
    }
  }
});

test('every carrier in view has a value, which travels with it', () => {
  for (const { step } of some(MECHANIC_GAMES, ({ values }) => values)) {
    assert.deepEqual(step.values.map(({ position }) => position), where(step.reels, ID.COIN, ID.BOMB));
  }
  const moved = (step, before) => step.moves?.filter(({ from, to }) => valueAt(before, from) && valueAt(step, to)) ?? [];
  for (const { step, before } of some([TUMBLER, DRIFTER], (...pair) => moved(...pair).length > 0)) {
    for (const { from, to } of moved(step, before)) assert.equal(valueAt(step, to), valueAt(before, from));
  }
});

test('a prize pays what its cell showed, and names its jackpot', () => {
  some([FAIR], (step) => winsOf(step, 'prize').some(({ jackpot }) => jackpot === 'MAJOR'));
  for (const { step } of some([TUMBLER, DRIFTER, FAIR], (each) => !each.capped && winsOf(each, 'prize').length > 0)) {
    assert.deepEqual(
      winsOf(step, 'prize').map(({ positions, payout, jackpot }) => [positions[0], payout, jackpot]),
      step.values.filter(({ kind }) => kind === 'prize').map(({ position, payout, jackpot }) => [position, payout, jackpot]),
    );
  }
});

test("multipliers add up, and multiply the spin's whole win", () => {
  for (const { step } of some([TUMBLER], ({ next, capped }) => next === null && !capped)) {
    const factor = sum(step.values.filter(({ kind }) => kind === 'multiplier').map(({ value }) => value));
    const [win] = winsOf(step, 'multiplier');
    assert.equal(step.spinMultiplier, factor > 0 && step.totalWin > 0 ? factor : undefined);
    assert.equal(step.totalWin, (step.totalWin - (win?.payout ?? 0)) * (step.spinMultiplier ?? 1));
  }
  some([TUMBLER], (step) => step.spinMultiplier > 3 && step.hadRemoval);
});

test('sticky cells are held as the step before promised, within one phase', () => {
  some([STICKER], (step, before) => step.phase === 'free' && before.phase === 'base' && before.sticky.cells.length > 0);
  some([STICKER], (step) => step.sticky.held.some((position) => valueAt(step, position)));
  for (const { step, before } of played.get(STICKER)) {
    const promised = before?.phase === step.phase ? before.sticky.cells : [];
    assert.deepEqual(step.sticky.held, promised.map(({ position }) => position));
    const spinsLeft = new Map(step.sticky.cells.map((cell) => [String(cell.position), cell.spinsLeft]));
    for (const cell of promised) {
      assert.equal(at(step.reels, cell.position), cell.symbol);
      assert.equal(valueAt(step, cell.position), valueAt(before, cell.position));
      assert.equal(spinsLeft.get(String(cell.position)) ?? 0, cell.spinsLeft - 1);
      spinsLeft.delete(String(cell.position));
    }
    for (const fresh of spinsLeft.values()) assert.equal(fresh, step.phase === 'free' ? 2 : null);
  }
});

test('a respin keeps the locked prizes, and a new one resets the count', () => {
  for (const { step } of some([FAIR], (each) => isLanding(each) && each.phase === 'base')) {
    const locked = where(step.reels, ID.COIN);
    assert.deepEqual(step.holdAndWin, locked.length >= 3 ? { locked, newlyLocked: locked, respinsLeft: 2 } : undefined);
  }
  some([FAIR], (step) => winsOf(step, 'full-grid').length > 0);
  for (const { step, before } of some([FAIR], ({ action }) => action === 'respin')) {
    const { locked, newlyLocked, respinsLeft } = step.holdAndWin;
    assert.deepEqual(locked, where(step.reels, ID.COIN));
    assert.deepEqual([...before.holdAndWin.locked, ...newlyLocked].sort(), [...locked].sort());
    for (const position of before.holdAndWin.locked) assert.equal(valueAt(step, position), valueAt(before, position));
    const full = locked.length === 6;
    const left = newlyLocked.length > 0 ? 2 : before.holdAndWin.respinsLeft - 1;
    assert.deepEqual([respinsLeft, step.next === 'respin'], [full ? 0 : left, !full && left > 0]);
    const prizes = sum(step.values.map(({ payout }) => payout)) + (full ? 2 * 1000 * WORTH : 0);
    assert.equal(step.win, respinsLeft > 0 ? 0 : prizes);
  }
});

test("a wheel or a pick gives the catalogue's prize, and leaves the reels alone", async () => {
  const { wheel, pick } = (await ok(daemon.get('/v1/games/fair'))).phases.base;
  some([FAIR], (step, before) => step.action === 'wheel' && before.action === 'respin' && step.next === 'pick');
  for (const { step, before } of some([FAIR], ({ action }) => action === 'wheel' || action === 'pick')) {
    const prize = step.action === 'wheel' ? wheel.segments[step.wheel.segment] : pick.prizes[step.pick.opened.at(-1).prize];
    assert.deepEqual(
      [step.win, winsOf(step, step.action)[0]?.jackpot, step.triggered?.[0].spins, step.reels],
      [2 * (prize.credits ?? 0) * WORTH, prize.jackpot, prize.spins, before.reels],
    );
  }
  for (const { step } of some([FAIR], ({ next }) => next === 'pick')) {
    const opened = step.pick.opened.map(({ box }) => box);
    assert.deepEqual(step.choices, [0, 1, 2, 3].filter((box) => !opened.includes(box)).map((box) => ({ box })));
    assert.equal(step.pick.picksLeft, 2 - opened.length);
  }
});

test('bonus routes come in turn, and a cascade between them describes no change', async () => {
  const { token, wheel } = await ok(daemon.post('/v1/spin', { game: FAIR.id, bet: BET, force: TWO_GATES }));
  assert.deepEqual(wheel, { positions: [[0, 0], [1, 0]] });
  await refused(daemon.post('/v1/respin', { token }), 409, 'out_of_turn', /expects wheel/);
  await refused(daemon.post('/v1/pick', { token, box: 0 }), 409, 'out_of_turn', /expects wheel/);
  const turned = await ok(daemon.post('/v1/wheel', { token }));
  const same = await ok(daemon.post('/v1/cascade-step', { token: turned.token }));
  assert.deepEqual([same.wheel, same.pick, same.choices, same.win], [undefined, turned.pick, turned.choices, 0]);
  for (const choice of [{}, { box: 4 }, { pass: true }]) {
    await refused(daemon.post('/v1/pick', { token: same.token, ...choice }), 422, 'invalid_choice', /box 0, box 1/);
  }
});

test('the feature symbol lasts its phase, and pays on each active line for any reels', async () => {
  for (const lines of BOOK.activeLines) {
    const free = (await stepsOf(BOOK, { lines })).filter(({ step }) => step.phase === 'free');
    assert.ok(free.some(({ step }) => String(step.featureSymbol.expandedReels) === '0,2'));
    for (const { step, before } of free) {
      const { symbol, expandedReels } = step.featureSymbol;
      const showing = [...new Set(where(step.reels, symbol).map(([, col]) => col))];
      const pay = BOOK.pays[0].table[symbol === ID.A ? 'A' : 'B'][showing.length];
      assert.equal(symbol, before.featureSymbol?.symbol ?? symbol);
      assert.deepEqual([expandedReels, winsOf(step, 'expanded')[0]?.credits], pay ? [showing, pay * lines] : [[], undefined]);
    }
  }
});

test('fewer lines cost less and pay less, and a group reads a mixed run', async () => {
  const force = { reels: [[ID.A, ID.A, ID.GATE], [ID.A, ID.B, ID.GATE], [ID.A, ID.B, ID.C]] };
  const spin = { game: BOOK.id, bet: BET, seed: 1, force };
  const paid = async (lines) => {
    const [step] = await assertOneRound(daemon, { ...spin, lines });
    return [step.lines, step.cost, ...step.winningLinesDetails.map(({ symbol, payout }) => [symbol, payout])];
  };
  const any = BOOK.symbols.length;
  assert.deepEqual(await paid(), [undefined, 30, [any, 30], [ID.A, 90], [ID.GATE, 300]]);
  assert.deepEqual(await paid(1), [1, 10, [any, 30], [ID.GATE, 100]]);
  await refused(daemon.post('/v1/spin', { ...spin, lines: 2 }), 422, 'invalid_field', /one of: 1, 3/);
  await refused(daemon.post('/v1/spin', { game: FAIR.id, bet: BET, lines: 1 }), 422, 'invalid_field', /no choice/);
});

test('the catalogue has what a pay table shows, and no weight', async () => {
  const { body, text } = await daemon.get('/v1/games');
  assert.doesNotMatch(text, /weight|"reels"|"refill"/i);
  const { book, fair, tumbler, sticker } = Object.fromEntries(body.games.map((game) => [game.id, game]));
  assert.deepEqual([book.activeLines, fair.activeLines, book.symbols.at(-1).members], [[1, 3], undefined, ['A', 'B']]);
  assert.deepEqual(book.phases.free.featureSymbol, { symbols: ['A', 'B'] });
  assert.deepEqual(sticker.phases.base.sticky, { symbols: ['WILD'], spins: null });
  assert.deepEqual(fair.phases.base.holdAndWin, { symbols: ['COIN'], count: 3, respins: 2, fullGrid: 1000 });
  const { heights, mystery, expand, values } = tumbler.phases.base;
  assert.deepEqual(heights, { possible: Array(3).fill([1, 2, 3]) });
  assert.deepEqual(mystery, { symbol: 'BOX', becomes: ['WILD', 'A', 'COIN'] });
  assert.deepEqual(expand, { symbols: ['WILD'], along: 'reel' });
  const draw = [{ value: 2 }, { value: 5 }, { value: 70, jackpot: 'MAJOR' }];
  assert.deepEqual(values.carriers[0], { symbol: 'COIN', kind: 'prize', paysFrom: 2, draw });
});
