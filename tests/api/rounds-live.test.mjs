// Who may do what with a round, and what a server with no journal does.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { KEYS, startDaemon, writeGames } from '../support/daemon.mjs';
import { GAMES, LOSER, LOSING_STOPS, finish, keyed, listAll, nudge, ok, refused, repriced } from '../support/rounds.mjs';

const betLimits = { EUR: { min: 10, max: 1000, maxCost: 2000 } };
const daemon = await startDaemon({ games: GAMES, live: { demo: true, betLimits } });
after(() => daemon.stop());
const spin = (body, options) =>
  daemon.post('/v1/spin', { game: 'loser', bet: 100, currency: 'EUR', ...body }, options);

test("only an operator's key starts a real round, and the token alone continues it", async () => {
  const steps = await finish(daemon, await ok(spin({}, keyed(KEYS.operator))));
  assert.ok(steps.length > 1 && steps.every((step) => step.test === false));
  assert.equal((await ok(spin({}, { key: KEYS.qa }))).test, true);
  assert.equal((await ok(spin({}))).test, true);
  await refused(spin({}, keyed(KEYS.monitor)), 403, 'forbidden');
});

test('a seed or a forced landing needs a QA key', async () => {
  for (const field of [{ seed: 1 }, { game: 'nudger', force: LOSING_STOPS }]) {
    await refused(spin(field, keyed(KEYS.operator)), 403, 'forbidden', /QA key/);
    await refused(spin(field), 403, 'forbidden', /QA key/);
    assert.equal((await ok(spin(field, { key: KEYS.qa }))).test, true);
  }
});

test('replay and the journal are closed to the public, demo or not', async () => {
  const { roundId, replay } = await ok(spin({ game: 'plain' }, keyed(KEYS.operator)));
  await refused(daemon.post('/v1/replay', replay), 401, 'unauthorized');
  await refused(daemon.get('/v1/rounds'), 401, 'unauthorized');
  await refused(daemon.get(`/v1/rounds/${roundId}`), 401, 'unauthorized');
  await refused(daemon.post(`/v1/rounds/${roundId}/complete`, {}), 401, 'unauthorized');
  await ok(daemon.post('/v1/replay', replay, { key: KEYS.operator }));
});

test('a demo round is not journalled', async () => {
  const writes = async () => /^rgsd_journal_writes_total .*/m.exec(await daemon.metrics())[0];
  const before = await writes();
  await finish(daemon, await ok(spin({}, keyed(undefined))));
  assert.equal(await writes(), before);
});

test('bets are limited by currency', async () => {
  const bets = [{ bet: 8 }, { bet: 1002 }, { game: 'busy', mode: 'bonus', bet: 102 }];
  for (const body of [...bets, { currency: 'USD' }, { currency: undefined }]) {
    const reply = await spin({ ...body, player: 'limited' }, keyed(KEYS.operator));
    assert.equal(reply.status, 422, reply.text);
  }
  assert.deepEqual(await listAll(daemon, 'player=limited', KEYS.operator), []);
  for (const bet of [10, 1000]) await ok(spin({ bet }, keyed(KEYS.operator)));
  await refused(spin({ bet: 1002 }, { key: KEYS.qa }), 422, 'invalid_bet');
  await ok(spin({ bet: 1002, currency: undefined }, { key: KEYS.qa }));
});

test('made-up currencies cannot swell the metrics, or hide real money', async (context) => {
  const server = await startDaemon({ games: GAMES, live: { demo: true } });
  context.after(() => server.stop());
  const spinIn = (currency, options) =>
    ok(server.post('/v1/spin', { game: 'plain', bet: 2, currency }, options));
  for (let i = 0; i < 1030; i++) await spinIn(`"${i}\n`);
  await spinIn('SEK', keyed(KEYS.operator));
  const bets = (await server.metrics()).match(/^rgsd_bets_total.*/gm);
  assert.equal(bets.length, 1026);
  assert.ok(bets.includes('rgsd_bets_total{game="plain",currency="other",test="true"} 12'));
  assert.ok(bets.includes('rgsd_bets_total{game="plain",currency="SEK",test="false"} 2'));
});

test('with no journal, nothing is promised that would need one', async (context) => {
  const server = await startDaemon({ games: GAMES, live: { journal: 'none' } });
  context.after(() => server.stop());
  const [body, operator] = [{ game: 'loser', bet: 100 }, { key: KEYS.operator }];
  await refused(server.post('/v1/spin', body, keyed(KEYS.operator)), 400, 'invalid_idempotency_key');
  const first = await ok(server.post('/v1/spin', body, operator));
  assert.equal(first.test, false);
  await refused(server.get(`/v1/rounds/${first.roundId}`, operator), 404, 'feature_off');
  await refused(server.get('/v1/rounds', operator), 404, 'feature_off');

  // Both have the same token key.
  const choice = { token: first.token, ...nudge(0) };
  await refused(daemon.post('/v1/nudge', choice), 422, 'invalid_token', /another journal/);
  const { token } = await ok(spin({}, keyed(KEYS.operator)));
  await refused(server.post('/v1/nudge', { ...choice, token }), 422, 'invalid_token', /another journal/);

  writeGames(server.gamesFolder, [repriced(LOSER, 2)]);
  assert.equal((await server.reload()).event, 'reloaded');
  assert.equal((await finish(server, first)).at(-1).gameHash, first.gameHash);
});
