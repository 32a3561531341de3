// Saves and tokens: stored ones, ones that do not replay, and the largest.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';

import { ROOT, startDaemon } from '../support/daemon.mjs';
import { lettersOf } from '../support/letters.mjs';

const daemon = await startDaemon({ flags: ['--journal', 'none'] });
const { call, refused } = lettersOf(daemon);
const fixture = (name) => fs.readFileSync(`${ROOT}/tests/fixtures/letters/${name}`, 'utf8');
const options = JSON.parse(fixture('options.json'));
const save = JSON.parse(fixture('save-1.json'));

test('a stored save and token still give their game', async () => {
  const view = JSON.parse(fixture('view.json'));
  const token = fixture('token-1.txt').trim();
  assert.deepEqual((await call('view', { token })).view, view);
  assert.deepEqual((await call('snapshot', { token })).save, save);
  assert.deepEqual((await call('restore', { options, save })).view, view);
  const text = `\ufeff${fixture('save-1.json').replaceAll('\n', '\r\n')}`;
  assert.deepEqual((await call('restore', { options, save: text })).view, view);
});

test('a save needs only its seed and moves, and its seed is the one played', async () => {
  const { token } = await call('new', { seed: 'mine' });
  const { view } = await call('scramble', { token });
  const short = { seed: 'mine', moves: [{ kind: 'scramble' }] };
  assert.deepEqual((await call('restore', { save: short })).view, view);
  const restored = await call('restore', { options: { seed: 2 }, save: short });
  assert.deepEqual((await call('view', { token: restored.token })).view, view);
});

test('a save that does not replay says why', async () => {
  const moves = [save.moves[0], { kind: 'word', path: [0, 0] }];
  const cases = [
    [{ save: { ...save, moves } }, 'invalid_save', /move 2 does not replay. A tile can be used/],
    [{ options: { ...options, minLength: 20 } }, 'invalid_save', /move 1 .* Too short/],
    [{ options: { ...options, words: ['cat'] } }, 'invalid_save', /another word list/],
    [{ save: { ...save, wordsHash: 'x'.repeat(64) } }, 'invalid_save', /64 hex digits/],
    [{ save: '{"seed": 1,' }, 'invalid_save', /not a save/],
    [{ save: { ...save, moves: [{ kind: 'undo' }] } }, 'invalid_field', /moves\[0\].kind/],
    [{ save: { ...save, moves: Array(2001).fill(moves[0]) } }, 'limit_exceeded', /2000/],
    [{ save: { moves } }, 'missing_field', /save.seed/],
    [{ options: { cols: 0 } }, 'invalid_field', /options.cols/],
    [{ save: { ...save, rules: 2 } }, 'newer_version', /revision 2/, 503],
    [{ save: { ...save, format: 2, novelty: 1 } }, 'newer_version', /newer release/, 503],
  ];
  for (const [change, code, detail, status] of cases) {
    const problem = await refused('restore', { options, save, ...change }, code, status);
    assert.match(problem.detail, detail);
  }
});

test('the largest game fits in a request, as a token and as a save', async () => {
  const cells = Array.from({ length: 256 }, (_, i) => ({ col: i >> 4, row: i & 15, kind: 'gold' }));
  const seed = 's'.repeat(256);
  const largest = {
    ...{ seed, words: Array(4000).fill('abcdefgh'), fire: false, specials: cells },
    board: Array(16).fill('a'.repeat(16)),
    levels: cells.map((_, i) => Number.MAX_SAFE_INTEGER - 255 + i),
    lengthMultipliers: Array(33).fill(999.999999),
    values: Object.fromEntries([...'abcdefghijklmnopqrstuvwxyz'].map((letter) => [letter, 1000])),
  };
  const scrambles = { seed, moves: Array(2000).fill({ kind: 'scramble' }) };
  const { token } = await call('restore', { options: largest, save: scrambles });
  assert.match((await refused('scramble', { token }, 'move_refused')).reason, /limit/);

  // Words would add a byte a tile to the token, and their paths to the save. Neither gets a 413.
  const grown = token + 'A'.repeat(Math.ceil((32_000 * 4) / 3));
  await refused('play', { token: grown, path: Array(256).fill(255) }, 'invalid_token');
  const moves = Array(2000).fill({ kind: 'word', path: Array(16).fill(255) });
  const text = JSON.stringify({ ...(await call('snapshot', { token })).save, moves });
  await refused('restore', { options: largest, save: text }, 'invalid_save');
});

test('the daemon stops cleanly', () => daemon.stop());
