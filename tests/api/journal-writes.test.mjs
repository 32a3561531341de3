// Like every journal-*.test.mjs, `make test-postgres` runs this against PostgreSQL too.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { KEYS } from '../support/daemon.mjs';
import { newJournal } from '../support/journal.mjs';
import { LOSER, LOSING_STOPS, NUDGER, PLAIN, finish, keyed, nudge, ok, refused, repriced, without } from '../support/rounds.mjs';

const OPERATOR = { key: KEYS.operator };
const LOSING = { game: 'loser', bet: 100 };

async function twoInstances(context, second = {}) {
  const journal = newJournal();
  return [journal, ...(await Promise.all([journal.serve(context), journal.serve(context, second)]))];
}

test('a round is stored whole before its first reply, and survives kill -9', async (context) => {
  const journal = newJournal();
  const daemon = await journal.serve(context);
  const player = `O'Brien"; -- ü😀`;
  const body = { game: 'plain', bet: 100, player, currency: 'EUR' };
  const step = await ok(daemon.post('/v1/spin', body, keyed(KEYS.operator, 'debit-1')));
  await daemon.kill();
  assert.equal(
    journal.sql(`SELECT operator, test, player, currency, game, rules, bet, cost, mode, status,
                 win, idempotency_key FROM rounds`),
    `acme|0|${player}|EUR|plain|1|100|100|base|settled|${step.totalWin}|debit-1`,
  );
  const next = await journal.serve(context);
  const round = await ok(next.get(`/v1/rounds/${step.roundId}`, OPERATOR));
  assert.deepEqual(round.steps, [without(step, 'token')]);
  assert.ok(Math.abs(Date.parse(round.startedAt) - Date.now()) < 600_000);
});

test('a real spin needs a usable key', async (context) => {
  const daemon = await newJournal().serve(context);
  await refused(daemon.post('/v1/spin', LOSING, OPERATOR), 400, 'idempotency_key_required');
  for (const key of ['', 'k'.repeat(256), 'clé']) {
    await refused(daemon.post('/v1/spin', LOSING, keyed(KEYS.operator, key)), 400, 'invalid_idempotency_key');
  }
  await ok(daemon.post('/v1/spin', LOSING, keyed(KEYS.operator, 'k'.repeat(255))));
});

test('space after a key is not part of it', async (context) => {
  const daemon = await newJournal().serve(context);
  const spin = (key) => ok(daemon.post('/v1/spin', { game: 'plain', bet: 2 }, keyed(KEYS.operator, key)));
  assert.equal((await spin('debit-1 \t')).roundId, (await spin('debit-1')).roundId);
});

test('retries at the same moment on two instances get one round', async (context) => {
  const [journal, ...daemons] = await twoInstances(context);
  const keys = [...Array(20).keys()].map(String);
  const retries = [keys, [...keys].reverse()].flatMap((order, instance) =>
    [...order, ...order].map(async (key) => {
      const reply = await ok(daemons[instance].post('/v1/spin', LOSING, keyed(KEYS.operator, key)));
      return JSON.stringify([key, without(reply, 'token')]);
    }),
  );
  assert.equal(new Set(await Promise.all(retries)).size, keys.length);
  assert.equal(journal.sql('SELECT count(*) FROM rounds'), '20');
});

test('a key belongs to one owner and one body', async (context) => {
  const daemon = await newJournal().serve(context);
  const spin = (body, key = KEYS.operator) => daemon.post('/v1/spin', body, keyed(key, 'same'));
  await refused(spin({ ...LOSING, bet: 3 }), 422, 'invalid_bet');
  const first = await ok(spin({ ...LOSING, auto: true }));
  await finish(daemon, first);
  const retry = await spin('{ "auto": true, "bet": 100.0, "game": "loser" }');
  assert.deepEqual(without(retry.body, 'token'), without(first, 'token'));
  assert.equal(retry.headers['idempotent-replayed'], 'true');
  for (const change of [{ bet: 200 }, { bet: 100.5 }, { game: 'gone' }, { player: 'p' }, { auto: false }]) {
    await refused(spin({ ...LOSING, auto: true, ...change }), 409, 'idempotency_key_reused');
  }
  const others = [await ok(spin(LOSING, KEYS.otherOperator)), await ok(spin(LOSING, KEYS.qa))];
  assert.equal(new Set([first, ...others].map((reply) => reply.roundId)).size, 3);
  assert.equal((await ok(spin(LOSING, KEYS.qa))).roundId, others[1].roundId);
});

for (const [change, options, status, code] of [
  ['is removed', { games: [PLAIN] }, 404, 'unknown_game'],
  ['is disabled', { live: { disabledGames: ['loser'] } }, 403, 'game_disabled'],
  ['refuses the bet', { games: [{ ...LOSER, credits: 3 }] }, 422, 'invalid_bet'],
  ['gets a limit', { live: { betLimits: { '*': { max: 50 } } } }, 422, 'invalid_bet'],
]) {
  test(`after a game ${change}, a retry gets its round and the round finishes`, async (context) => {
    const [, before, later] = await twoInstances(context, options);
    const first = await ok(before.post('/v1/spin', LOSING, keyed(KEYS.operator, 'one')));
    const retry = await ok(later.post('/v1/spin', LOSING, keyed(KEYS.operator, 'one')));
    assert.deepEqual(without(retry, 'token'), without(first, 'token'));
    await refused(later.post('/v1/spin', LOSING, keyed(KEYS.operator, 'two')), status, code);
    const { replay } = (await finish(later, retry)).at(-1);
    await ok(later.post('/v1/replay', replay, OPERATOR));
  });
}

test('an open round is paid by the version that it started on', async (context) => {
  const [, before, later] = await twoInstances(context, { games: [repriced(NUDGER, 3)] });
  const body = { game: 'nudger', bet: 100, force: LOSING_STOPS };
  const wins = [];
  for (const daemon of [before, later]) {
    const { token } = await ok(daemon.post('/v1/spin', body, { key: KEYS.qa }));
    wins.push((await ok(later.post('/v1/nudge', { token, ...nudge(2) }))).totalWin);
  }
  assert.deepEqual(wins, [1000, 3000]);
});

test('of rival choices on two instances, one is committed', async (context) => {
  const [, ...daemons] = await twoInstances(context);
  for (let round = 0; round < 10; round++) {
    const { token, choices } = await ok(daemons[0].post('/v1/spin', LOSING, keyed(KEYS.operator)));
    const choose = (choice, i) => daemons[i % 2].post('/v1/nudge', { token, ...choice });
    const replies = await Promise.all(choices.map(choose));
    assert.deepEqual(replies.map((reply) => reply.status).sort(), [200, 409, 409, 409]);
    const winner = replies.findIndex((reply) => reply.status === 200);
    await finish(daemons[1], replies[winner].body);
    const repeat = await ok(choose(choices[winner], winner + 1));
    assert.deepEqual(without(repeat, 'token'), without(replies[winner].body, 'token'));
    const other = await refused(choose(choices[(winner + 1) % 4], 0), 409, 'choice_already_made');
    assert.equal(other.reels, undefined);
  }
});

test('only spins and choices write, and money is counted once', async (context) => {
  const daemon = await newJournal().serve(context);
  let [writes, won, stepCount] = [0, 0, 0];
  for (let seed = 0; seed < 10; seed++) {
    const body = { game: 'busy', bet: 100, mode: 'bonus', currency: 'EUR', seed };
    const play = async () => finish(daemon, await ok(daemon.post('/v1/spin', body, keyed(KEYS.qa, `${seed}`))));
    await play();
    const steps = await play();
    writes += 1 + steps.filter((step) => step.choices).length;
    won += steps.at(-1).totalWin;
    stepCount += steps.length;
  }
  assert.ok(won > 0 && stepCount > writes);
  const lines = (await daemon.metrics()).split('\n');
  const labels = '{game="busy",currency="EUR",test="true"}';
  for (const line of [
    `rgsd_journal_writes_total ${writes}`,
    `rgsd_rounds_started_total${labels} 10`,
    `rgsd_rounds_settled_total${labels} 10`,
    `rgsd_bets_total${labels} 20000`,
    `rgsd_wins_total${labels} ${won}`,
  ]) {
    assert.ok(lines.includes(line), line);
  }
});

test('an instance on another journal refuses the token', async (context) => {
  const [one, other] = await Promise.all([newJournal().serve(context), newJournal().serve(context)]);
  const { token } = await ok(one.post('/v1/spin', LOSING, keyed(KEYS.operator)));
  for (const [route, choice] of [['nudge', nudge(0)], ['cascade-step', {}]]) {
    await refused(other.post(`/v1/${route}`, { token, ...choice }), 422, 'invalid_token', /another journal/);
  }
});
