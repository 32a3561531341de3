// The largest requests and the longest rounds, on one HTTP thread that an ordinary client shares.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { KEYS, eventually, startDaemon } from '../support/daemon.mjs';
import { MARATHON, PLAIN, ok, refused } from '../support/rounds.mjs';
import { connect, head } from '../support/wire.mjs';
import { LAVISH, STUBBORN, times } from './games.mjs';

const RICH = { ...PLAIN, id: 'rich', maxWin: 10, reelSets: { main: { weights: { A: 1 } } } };
const games = [LAVISH, STUBBORN, MARATHON, PLAIN, RICH];
const daemon = await startDaemon({ games, flags: ['--threads', '1', '--log', 'failures'] });
after(() => daemon.stop());

/** Gives the reply. An HTTP thread that did the work itself would serve one other spin at most. */
async function whileOthersPlay(sent) {
  let answered = false;
  const reply = ok(sent).finally(() => (answered = true));
  let served = 0;
  for (; !answered; served++) await ok(daemon.post('/v1/spin', { game: PLAIN.id, bet: 2 }));
  assert.ok(served > 5, `only ${served} other spins were served`);
  return reply;
}

test('5,000 spins of a 16x16 grid with 1,000 lines', async () => {
  const spin = { game: LAVISH.id, bet: 1, mode: 'long', seed: 1 };
  const first = await whileOthersPlay(daemon.post('/v1/spin', spin));
  assert.ok(first.winningLinesDetails.length > 1000);
  const page = await ok(daemon.post('/v1/free-spin', { token: first.token, auto: true }));
  assert.ok(page.more && page.steps.length < 10);
  const stored = await whileOthersPlay(daemon.get(`/v1/rounds/${first.roundId}?fromStep=4999`));
  const replay = await whileOthersPlay(daemon.post('/v1/replay', { ...spin, fromStep: 4999 }));
  const [last] = replay.steps;
  assert.deepEqual([last.step, last.next, last.capped], [4999, null, false]);
  assert.deepEqual([stored.status, stored.totalWin], ['settled', last.totalWin]);
});

test('a round with a choice at nearly every step ends at the 5,000th, and replays', async () => {
  const { roundId } = await ok(daemon.post('/v1/spin', { game: MARATHON.id, bet: 2, mode: 'long' }));
  await ok(daemon.post(`/v1/rounds/${roundId}/complete`, {}));
  const { steps, token } = await ok(daemon.get(`/v1/rounds/${roundId}?fromStep=4999`));
  assert.deepEqual([steps.length, steps[0].capped, steps[0].next], [1, true, null]);
  assert.ok(token.length < 14_000);
  assert.equal((await ok(daemon.post('/v1/replay', { ...steps[0].replay, fromStep: 4999 }))).steps[0].capped, true);
});

test('default play among hundreds of nudges on the largest grid', async () => {
  const { roundId, choices } = await ok(daemon.post('/v1/spin', { game: STUBBORN.id, bet: 1 }));
  assert.ok(choices.length > 400);
  const round = await whileOthersPlay(daemon.post(`/v1/rounds/${roundId}/complete`, {}));
  assert.deepEqual([round.status, round.totalWin], ['settled', 0]);
});

test('a client that leaves holds up nobody, and its request is finished and logged', async () => {
  const { roundId } = await ok(daemon.post('/v1/spin', { game: STUBBORN.id, bet: 1, mode: 'short' }));
  const { socket } = await connect(daemon);
  socket.end(head(`POST /v1/rounds/${roundId}/complete`, 'Content-Length: 0'), () => socket.destroy());
  const logged = eventually(() => daemon.logs('request').find(({ clientLeft }) => clientLeft));
  await whileOthersPlay(logged);
  assert.equal((await ok(daemon.get(`/v1/rounds/${roundId}`))).status, 'settled');
});

test('work that would take minutes does not outlast the drain', async () => {
  const live = { drain: { noticeSeconds: 0, finishSeconds: 1 } };
  const busy = await startDaemon({ games: [STUBBORN], live, flags: ['--threads', '1'] });
  const asTester = { key: KEYS.qa };
  const { roundId } = await ok(busy.post('/v1/spin', { game: STUBBORN.id, bet: 1, mode: 'long' }, asTester));
  const cut = assert.rejects(busy.post(`/v1/rounds/${roundId}/complete`, {}, asTester));
  await ok(busy.get('/healthz'));
  busy.terminate();
  await cut;
  await busy.stop();
  assert.equal(busy.logs('drain_overdue').length, 1);
  assert.equal(busy.logs('request').filter(({ path }) => path.endsWith('complete')).length, 0);
});

test('the largest bet is paid exactly, and the next is refused', async () => {
  const largest = Number(((2n ** 53n - 1n) / 20n) * 2n);
  const spin = (bet) => daemon.post('/v1/spin', `{"game": "rich", "bet": ${bet}}`);
  assert.equal(BigInt((await ok(spin(largest))).totalWin), BigInt(largest) * 10n);
  await refused(spin(largest + 2), 422, 'invalid_bet', new RegExp(String(largest)));
  for (const bet of [2n ** 53n, 2n ** 63n, 2n ** 64n + 2n, '1e308']) {
    assert.equal((await spin(bet)).body.pointer, '/bet');
  }
});

test('a body that is deep, dense or too large', async () => {
  const post = (body) => daemon.post('/v1/spin', body);
  const nested = (depth) => `{"game":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)},"bet":2}`;
  await refused(post(nested(32)), 422, 'invalid_field', /^game/);
  await refused(post(nested(33)), 400, 'invalid_json', /limit of 32/);
  await refused(post('['.repeat(256 << 10)), 400, 'invalid_json', /limit of 32/);
  const dense = `{"game":[${'{},'.repeat(87_000)}{}],"bet":2}`;
  await Promise.all(times(50, () => refused(post(dense), 422, 'invalid_field', /^game/)));
  await refused(post(' '.repeat(10 * (256 << 10))), 413, 'body_too_large', /256 KiB/);
});

test('the largest letter board, with the largest hint budget', async () => {
  const letters = (name, body) => daemon.post(`/v1/letters/${name}`, body);
  const { token } = await ok(letters('new', { seed: 1, cols: 16, rows: 16, adjacency: 8 }));
  const { hint } = await ok(letters('hint', { token, budget: 1e6 }));
  assert.equal((await ok(letters('play', { token, path: hint.path }))).ok, true);
});
