// The letter game's routes, as a client meets them.
import assert from 'node:assert/strict';
import test from 'node:test';

import { startDaemon } from '../support/daemon.mjs';
import { lettersOf } from '../support/letters.mjs';

const daemon = await startDaemon({ flags: ['--journal', 'none'] });
const { call, refused } = lettersOf(daemon);
const PETS = { seed: 1, board: ['CAT', 'dog', 'qit'], adjacency: 4, fire: false };

/** The tiles after the events. */
function animate({ tiles: old, rows }, events) {
  const tiles = old.map((tile) => ({ ...tile }));
  const find = (id) => tiles.findIndex((tile) => tile?.id === id);
  const effects = {
    remove: ({ ids }) => ids.forEach((id) => (tiles[find(id)] = null)),
    fall({ id, col, fromRow, toRow }) {
      assert.equal(find(id), col * rows + fromRow);
      tiles[col * rows + toRow] = tiles[find(id)];
      tiles[col * rows + fromRow] = null;
    },
    spawn: ({ id, col, row, letter, tileKind }) => {
      tiles[col * rows + row] = { id, letter, kind: tileKind };
    },
    burn: ({ fireId, burnedId }) => assert.equal(find(burnedId), find(fireId) + 1),
    reletter: ({ id, letter }) => (tiles[find(id)].letter = letter),
    ignite: ({ id }) => (tiles[find(id)].kind = 'fire'),
    level: ({ level }) => assert.ok(level > 1),
    over: (event) => assert.equal(event, events.at(-1)),
  };
  for (const event of events) effects[event.kind](event);
  return tiles;
}

test('a seed alone gives the default game', async () => {
  const { view, token } = await call('new', { seed: 7 });
  const { tiles, ...rest } = view;
  assert.deepEqual(rest, {
    ...{ phase: 'playing', cols: 7, rows: 8, adjacency: 'hex', minLength: 3, turns: 0 },
    ...{ score: 0, level: 1, nextLevel: 100, words: [], best: null, fires: 0, fireChance: 0.06 },
  });
  assert.equal(new Set(tiles.map(({ id }) => id)).size, 56);
  assert.deepEqual(await call('view', { token }), { view });
  assert.deepEqual((await call('new', { seed: '7' })).view, view);
  assert.notDeepEqual((await call('new', { seed: 8 })).view, view);
  assert.equal((await call('undo', { token })).undone, false);
});

test('whole games agree with their events, checks, undos and saves', async () => {
  const kinds = new Set();
  for (const [seed, adjacency] of ['hex', 8, 4].entries()) {
    const options = { seed, adjacency, levels: [20, 60], fire: { chance: 0.3 } };
    let { view, token } = await call('new', options);
    while (view.phase === 'playing') {
      const { hint } = await call('hint', { token });
      const path = view.turns % 4 < 3 ? hint?.path : undefined;
      const next = await call(path ? 'play' : 'scramble', { token, path });
      const { events, ...result } = next.result;
      const scored = path ? { word: hint.word, points: hint.points } : { word: null, points: 0 };
      const after = { level: next.view.level, over: next.view.phase === 'over' };
      assert.deepEqual(result, { kind: path ? 'word' : 'scramble', ...scored, ...after });
      assert.deepEqual(animate(view, events), next.view.tiles);
      assert.deepEqual(next.view.words, path ? [...view.words, scored] : view.words);
      assert.equal(next.view.score, view.score + scored.points);
      assert.equal(next.view.best.points, Math.max(...next.view.words.map((w) => w.points)));
      const tiles = (path ?? []).map((position) => view.tiles[position]);
      assert.equal((await call('score', { tiles })).points, scored.points);

      assert.deepEqual((await call('undo', { token: next.token })).view, view);
      ({ view, token } = next);
      const { save } = await call('snapshot', { token });
      const given = view.turns % 2 ? save : JSON.stringify(save);
      assert.deepEqual((await call('restore', { options, save: given })).view, view);
      for (const { kind } of events) kinds.add(kind);
    }
    assert.equal((await refused('scramble', { token }, 'move_refused')).reason, 'The game is over.');
    assert.equal((await call('hint', { token })).hint, null);
  }
  assert.equal(kinds.size, 8);
});

test('check says what a path spells and where it can go', async () => {
  const { token } = await call('new', PETS);
  const check = (...path) => call('check', { token, path });
  const quit = { ok: true, word: 'quit', points: 14, spell: 'quit', canExtend: [7] };
  assert.deepEqual(await check(2, 5, 8), quit);
  const reason = 'Too short: a word needs at least 3 letters.';
  assert.deepEqual(await check(0, 3), { ok: false, reason, spell: 'ca', canExtend: [4, 6] });
  assert.equal((await check()).canExtend.length, 9);
  assert.equal((await check(0, 4)).spell, null);
  assert.deepEqual((await check(99)).canExtend, []);
});

test('a refused word is a 422 with the reason that check gives', async () => {
  const { token } = await call('new', PETS);
  const reasons = new Set();
  for (const path of [[], [0, 4, 8], [0, 3, 0], [0, 3, 9], [6, 3, 0]]) {
    const { ok, reason } = await refused('play', { token, path }, 'move_refused');
    assert.deepEqual([ok, reason], [false, (await call('check', { token, path })).reason]);
    reasons.add(reason);
  }
  assert.equal(reasons.size, 5);
});

test('options reach the game', async () => {
  const { view, token } = await call('new', {
    ...PETS,
    ...{ qu: false, minLength: 2, words: ['Qi', 'it'], lengthForBonus: 2, scrambleFire: 2 },
    ...{ values: { q: 49 }, lengthMultipliers: [0, 1.15], levels: [100, 115, 116] },
    fire: { chance: 0, perLevel: 0.1, perWeak: 0.000001, weakBelow: 116, max: 1 },
    specials: [{ col: 1, row: 2, kind: 'gold' }],
  });
  assert.deepEqual(view.tiles[5], { id: 6, letter: 'i', kind: 'gold' });
  const { hint } = await call('hint', { token });
  assert.deepEqual(hint, { word: 'qi', points: 115, path: [2, 5] });
  assert.deepEqual(await call('hint', { token, budget: 1 }), { hint: null, complete: false });
  const played = await call('play', { token, path: hint.path });
  const { level, nextLevel, fireChance, tiles } = played.view;
  assert.deepEqual([level, nextLevel, fireChance], [3, 116, 0.200001]);
  assert.equal(tiles.filter(({ kind }) => kind === 'gold').length, 1);
  assert.equal((await call('scramble', { token })).view.fires, 1);
});

test('with fire off, a scramble costs nothing', async () => {
  const { token } = await call('new', { ...PETS, scrambleFire: 2, levels: [] });
  const { view } = await call('scramble', { token });
  assert.deepEqual([view.fires, view.fireChance, view.nextLevel], [0, 0, null]);
});

test('a bad option is refused by name', async () => {
  const gem = { col: 0, row: 0, kind: 'gem' };
  const cases = [
    [{ seed: undefined }, '/seed', 'missing_field'],
    [{ seed: 1.5 }, '/seed'],
    [{ seed: 'x'.repeat(257) }, '/seed', 'limit_exceeded'],
    [{ colls: 5 }, '/colls', 'unknown_field'],
    [{ cols: 0 }, '/cols'],
    [{ rows: 17 }, '/rows'],
    [{ adjacency: 6 }, '/adjacency'],
    [{ adjacency: '8' }, '/adjacency'],
    [{ board: [] }, '/board'],
    [{ board: ['abc', 'de'] }, '/board/1'],
    [{ board: ['a1c'] }, '/board/0'],
    [{ board: ['café'] }, '/board/0'],
    [{ board: ['a'.repeat(17)] }, '/board/0', 'limit_exceeded'],
    [{ board: ['abc'], cols: 4 }, '/cols'],
    [{ board: ['abc'], specials: [{ ...gem, row: 1 }] }, '/specials/0/row'],
    [{ specials: [{ ...gem, kind: 'normal' }] }, '/specials/0/kind'],
    [{ specials: [gem, gem] }, '/specials/1'],
    [{ values: { qu: 1 } }, '/values/qu', 'unknown_field'],
    [{ values: { a: -1 } }, '/values/a'],
    [{ lengthMultipliers: [] }, '/lengthMultipliers'],
    [{ fire: { chance: 1.01 } }, '/fire/chance'],
    [{ levels: [5, 5] }, '/levels/1'],
    [{ words: 5 }, '/words'],
    [{ words: [] }, '/words'],
    [{ words: ["it's"] }, '/words/0'],
    [{ words: Array(4001).fill('a') }, '/words', 'limit_exceeded'],
    [{ words: Array(4000).fill('ninechars') }, '/words', 'limit_exceeded'],
    [{ words: 'french' }, '/words', 'unknown_word_list'],
  ];
  for (const [options, pointer, code = 'invalid_field'] of cases) {
    assert.equal((await refused('new', { seed: 1, ...options }, code)).pointer, pointer);
  }
});

test('bad tokens, paths and budgets are refused', async () => {
  const { token } = await call('new', PETS);
  await refused('view', { token: token.slice(0, -4) }, 'invalid_token');
  await refused('play', { token }, 'missing_field');
  await refused('play', { token, path: [0.5] }, 'invalid_field');
  await refused('check', { token, path: Array(257).fill(0) }, 'limit_exceeded');
  await refused('hint', { token, budget: 1_000_001 }, 'invalid_field');
});

test('the two helpers', async () => {
  const tiles = [{ letter: 'qu', kind: 'gem' }, { letter: 'I', kind: 'fire' }, { letter: 't' }];
  assert.deepEqual(await call('score', { tiles }), { points: 41 });
  const options = { values: { q: 1 }, lengthMultipliers: [2] };
  assert.deepEqual(await call('score', { tiles, options }), { points: 18 });
  assert.deepEqual(await call('score', { tiles, ...options }), { points: 18 });
  await refused('score', { tiles: [{ letter: 'th' }] }, 'invalid_field');

  const board = { cols: 3, rows: 3, adjacency: 'hex' };
  assert.deepEqual(await call('neighbours', { ...board, pos: 4 }), { positions: [1, 2, 3, 5, 7, 8] });
  await refused('neighbours', { ...board, pos: 9 }, 'invalid_field');
});

test('the daemon stops cleanly', () => daemon.stop());
