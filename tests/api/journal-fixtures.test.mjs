// A journal as the first release wrote it, and a token that it gave. Never remake these files.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { KEYS, ROOT } from '../support/daemon.mjs';
import { DATABASE, newJournal } from '../support/journal.mjs';
import { PLAIN, keyed, ok } from '../support/rounds.mjs';

const fixture = (extension) =>
  fs.readFileSync(`${ROOT}/tests/fixtures/journal/${DATABASE}-1.${extension}`, 'utf8');

test('version 1 of the journal and of the token still open', async (context) => {
  const { settled, open } = JSON.parse(fixture('json'));
  const journal = newJournal();
  journal.sql(fixture('sql'));
  const daemon = await journal.serve(context, { games: [PLAIN] });

  const round = await ok(daemon.get(`/v1/rounds/${settled.roundId}`, { key: KEYS.operator }));
  assert.deepEqual([round.status, round.totalWin, round.player], ['settled', settled.totalWin, 'zoë']);
  assert.deepEqual(round.steps.at(-1).replay, settled.replay);
  const retry = await ok(daemon.post('/v1/spin', settled.spin, keyed(KEYS.operator, 'debit-1')));
  assert.equal(retry.roundId, settled.roundId);

  const last = await ok(daemon.post('/v1/nudge', { token: open.token, pass: true }));
  assert.deepEqual([last.roundId, last.reels, last.step, last.next], [open.roundId, open.reels, 2, null]);
  const { clean, rounds, openRounds } = journal.audit();
  assert.deepEqual([clean, rounds, openRounds], [true, 2, 0]);
});
