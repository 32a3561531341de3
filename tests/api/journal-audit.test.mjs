import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { KEYS, runCommand, scratchFolder, writeConfiguration } from '../support/daemon.mjs';
import { newJournal } from '../support/journal.mjs';
import { LOSING_STOPS, finish, keyed, ok } from '../support/rounds.mjs';

/** Seeded rounds, so that what the audit finds in them is never luck. Gives their first steps. */
async function playSeeded(daemon, game, count) {
  const steps = [];
  const player = async (first) => {
    for (let seed = first; seed < count; seed += 20) {
      const body = { game, bet: 2 + (seed % 5) * 100, seed };
      steps[seed] = await ok(daemon.post('/v1/spin', body, keyed(KEYS.qa, `${game} ${seed}`)));
    }
  };
  await Promise.all([...Array(20).keys()].map(player));
  return steps;
}

test('a fair return is within its range, and one with rounds removed is not', async (context) => {
  const journal = newJournal();
  const daemon = await journal.serve(context);
  await playSeeded(daemon, 'plain', 1200);
  assert.deepEqual(journal.audit().returns, []);

  journal.sql('UPDATE rounds SET seed_given = 0, test = 0');
  const { status, rounds, returns } = journal.audit();
  assert.deepEqual([status, rounds, returns.length], [0, 1200, 1]);
  // Of 64 landings, one pays 10 bets and eight pay 4.
  const [{ rtp, theoreticalRtp, exact, volatility }] = returns;
  assert.deepEqual([theoreticalRtp, exact], [42 / 64, true]);
  assert.ok(Math.abs(volatility - Math.sqrt(228 / 64 - (42 / 64) ** 2)) < 0.05);
  assert.ok(Math.abs(rtp - journal.sql('SELECT avg(1.0 * win / cost) FROM rounds')) < 1e-9);

  journal.sql('CREATE TABLE kept AS SELECT * FROM rounds');
  for (const picked of ['win > 0', 'win = 0']) {
    journal.sql(`DELETE FROM rounds; INSERT INTO rounds SELECT * FROM kept WHERE ${picked}`);
    const audit = journal.audit();
    assert.deepEqual([audit.status, audit.mismatchCount, audit.returns[0].within], [1, 0, false]);
  }
});

test('players who pass, or walk away, raise no alarm', async (context) => {
  const journal = newJournal();
  const daemon = await journal.serve(context);
  const steps = await playSeeded(daemon, 'nudger', 300);
  const choose = () => ({ pass: true });
  await Promise.all(steps.slice(10).map((step) => finish(daemon, step, { choose })));
  journal.sql('UPDATE rounds SET seed_given = 0');
  const { clean, openRounds, returns } = journal.audit();
  assert.ok(clean && openRounds > 0);
  assert.ok(returns[0].rounds === 300 && returns[0].rtp < returns[0].theoreticalRtp / 2);
});

test('whatever is changed in a stored round is named', async (context) => {
  const journal = newJournal();
  const daemon = await journal.serve(context);
  const changes = [
    ['win = win + 1', /stored win is 1, and it replays to 0/],
    ['cost = 50', /stored cost is 50/],
    ["status = 'open'", /stored as open/],
    ['choices = substr(choices, 1, 0)', /stored as settled/],
    ['choices = substr(seed, 1, 8)', /choice \d was not on offer/],
    ["mode = 'gift'", /no mode "gift"/],
    ['bet = 101', /not a positive multiple/],
    ["forced = '{'", /cannot be played/],
    ["game = 'plain'", /another game/],
    ['game_hash = seed', /definition is missing/],
    ['test = 0', /real round with a given seed/],
  ];
  const ids = [];
  for (const [i, [change]] of changes.entries()) {
    const body = { game: 'nudger', bet: 100, seed: 1, force: LOSING_STOPS };
    const step = await ok(daemon.post('/v1/spin', body, keyed(KEYS.qa, `${i}`)));
    await ok(daemon.post('/v1/nudge', { token: step.token, pass: true }));
    if (i === 0) assert.equal(journal.audit().status, 0);
    journal.sql(`UPDATE rounds SET ${change} WHERE idempotency_key = '${i}'`);
    ids.push(step.roundId);
  }
  const { status, mismatches } = journal.audit();
  assert.deepEqual([status, mismatches.map((mismatch) => mismatch.roundId)], [1, ids]);
  for (const [i, [, reason]] of changes.entries()) assert.match(mismatches[i].reason, reason);
  assert.equal(journal.audit('--to', '2020-01-01').rounds, 0);

  journal.sql("UPDATE definitions SET definition = replace(definition, '20', '21')");
  const text = runCommand(['audit', '--config', writeConfiguration(scratchFolder(), { journal: journal.address })]);
  assert.match(text.stdout, new RegExp(`${ids[0]}: its game's definition.*FAILED`, 's'));
});

test('a journal that is not there is an error, and is not made', () => {
  const { address } = newJournal();
  const { status, stderr } = runCommand(['audit', '--journal', address]);
  assert.equal(status, 1);
  assert.match(stderr, /No such file|holds no journal/);
  assert.ok(!fs.existsSync(address));
  assert.equal(runCommand(['audit', '--from', 'March']).status, 2);
});

test('a span of time that holds nothing is a slip, and not a clean audit', () => {
  const { status, stderr } = runCommand(['audit', '--from', '2027-01-01', '--to', '2026-01-01']);
  assert.deepEqual([status, /--from is not before --to/.test(stderr)], [2, true]);
});
