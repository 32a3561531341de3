import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { KEYS } from '../support/daemon.mjs';
import { newJournal } from '../support/journal.mjs';
import { LOSING_STOPS, keyed, listAll, nudge, ok, refused, without } from '../support/rounds.mjs';

const OPERATOR = { key: KEYS.operator };
const QA = { key: KEYS.qa };
const spin = (daemon, body, options = keyed(KEYS.operator)) =>
  ok(daemon.post('/v1/spin', { game: 'loser', bet: 100, ...body }, options));

test('an open round resumes where it stopped, and hides its seed until the end', async (context) => {
  const daemon = await newJournal().serve(context);
  const { roundId, token } = await spin(daemon);
  await ok(daemon.post('/v1/nudge', { token, ...nudge(1) }));
  const open = await ok(daemon.get(`/v1/rounds/${roundId}`, OPERATOR));
  assert.deepEqual([open.status, open.next, open.settledAt, open.steps.length], ['open', 'nudge', null, 2]);
  const listed = await listAll(daemon, '', KEYS.operator);
  const unchanged = await ok(daemon.post('/v1/cascade-step', { token: open.token }));

  const last = await ok(daemon.post('/v1/nudge', { token: open.token, pass: true }));
  assert.doesNotMatch(JSON.stringify([open, listed, unchanged]), new RegExp(`"seed"|${last.seed}`));
  assert.ok(!Buffer.from(open.token, 'base64url').includes(Buffer.from(last.seed, 'hex')));
  const settled = await ok(daemon.get(`/v1/rounds/${roundId}?fromStep=2`, OPERATOR));
  assert.deepEqual([settled.status, settled.next], ['settled', null]);
  assert.deepEqual(settled.steps, [without(last, 'token')]);
  assert.ok(settled.settledAt >= settled.startedAt);
  await refused(daemon.get(`/v1/rounds/${roundId}?fromStep=3`, OPERATOR), 422, 'invalid_field', /0 to 2/);
});

test('a round with no choice ahead is settled before the player has seen it', async (context) => {
  const daemon = await newJournal().serve(context);
  for (let seed = 0; ; seed++) {
    const first = await spin(daemon, { game: 'busy', mode: 'bonus', seed }, QA);
    const round = await ok(daemon.get(`/v1/rounds/${first.roundId}`, QA));
    const last = round.steps.at(-1);
    assert.deepEqual([round.status, round.totalWin], [last.choices ? 'open' : 'settled', last.totalWin]);
    if (round.status === 'settled' && round.totalWin > first.totalWin) break;
  }
});

test('completing takes the choice that pays most, once', async (context) => {
  const daemon = await newJournal().serve(context);
  const { roundId, token } = await spin(daemon, { game: 'nudger', force: LOSING_STOPS }, QA);
  const complete = () => ok(daemon.post(`/v1/rounds/${roundId}/complete`, '', QA));
  const [round, ...repeats] = await Promise.all([complete(), complete(), complete()]);
  assert.deepEqual([round.status, round.totalWin], ['settled', 1000]);
  assert.deepEqual(round.steps.at(-1).replay.choices, [nudge(2)]);
  repeats.push(await complete(), await ok(daemon.get(`/v1/rounds/${roundId}`, QA)));
  for (const repeat of repeats) assert.deepEqual(without(repeat, 'token'), without(round, 'token'));
  assert.match(await daemon.metrics(), /^rgsd_wins_total\{.*\} 1000$/m);
  await refused(daemon.post('/v1/nudge', { token, pass: true }), 409, 'choice_already_made', /col 2/);
  assert.equal((await ok(daemon.post('/v1/nudge', { token, ...nudge(2) }))).totalWin, 1000);
});

test('completing and choosing at once agree on one round', async (context) => {
  const daemon = await newJournal().serve(context);
  for (let i = 0; i < 20; i++) {
    const { roundId, token } = await spin(daemon);
    const [round, choice] = await Promise.all([
      ok(daemon.post(`/v1/rounds/${roundId}/complete`, {}, OPERATOR)),
      daemon.post('/v1/nudge', { token, ...nudge(1) }),
    ]);
    assert.equal(round.status, 'settled');
    assert.equal(choice.status, round.steps[1].nudge.col === 1 ? 200 : 409);
  }
});

test('each key sees only its own rounds', async (context) => {
  const daemon = await newJournal().serve(context);
  const keys = [KEYS.operator, KEYS.otherOperator, KEYS.qa];
  const ids = [];
  for (const key of keys) ids.push((await spin(daemon, { player: 'p' }, keyed(key))).roundId);
  for (const [own, key] of keys.entries()) {
    for (const id of [...ids.filter((other) => other !== ids[own]), randomUUID(), 'nonsense']) {
      await refused(daemon.get(`/v1/rounds/${id}`, { key }), 404, 'unknown_round');
      await refused(daemon.post(`/v1/rounds/${id}/complete`, {}, { key }), 404, 'unknown_round');
    }
    for (const query of ['', 'player=p', 'status=open']) {
      assert.deepEqual((await listAll(daemon, query, key)).map((round) => round.roundId), [ids[own]]);
    }
  }
});

test('rounds are listed by time, player, status and key, in pages', async (context) => {
  const daemon = await newJournal().serve(context);
  for (let i = 0; i < 12; i++) {
    const body = { game: i % 3 ? 'plain' : 'loser', player: i % 2 ? 'odd & ü' : 'even' };
    await spin(daemon, body, keyed(KEYS.operator, `${i}`));
    await sleep(2);
  }
  const numbers = async (query) =>
    (await listAll(daemon, `limit=2&${query}`, KEYS.operator)).map((round) => +round.idempotencyKey);
  assert.deepEqual(await numbers(''), [11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
  assert.deepEqual(await numbers('order=oldest&player=odd+%26+%C3%BC'), [1, 3, 5, 7, 9, 11]);
  assert.deepEqual(await numbers('status=open'), [9, 6, 3, 0]);
  assert.deepEqual(await numbers('status=settled&player=even'), [10, 8, 4, 2]);
  assert.deepEqual(await numbers('idempotencyKey=7'), [7]);
  assert.deepEqual(await numbers('to=2020-01-01'), []);
  const all = await listAll(daemon, 'order=oldest', KEYS.operator);
  const span = `from=${all[3].startedAt}&to=${all[8].startedAt}`;
  assert.deepEqual(await numbers(span), [7, 6, 5, 4, 3]);
  assert.deepEqual(await numbers(`${span}&order=oldest`), [3, 4, 5, 6, 7]);
  for (const query of ['limit=0', 'limit=1001', 'status=done', 'from=today', 'cursor=1', 'player=%ff']) {
    await refused(daemon.get(`/v1/rounds?${query}`, OPERATOR), 422, 'invalid_field');
  }
  await refused(daemon.get('/v1/rounds?playr=a', OPERATOR), 422, 'unknown_field', /"player"/);
});
