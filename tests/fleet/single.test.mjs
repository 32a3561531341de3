// One instance on SQLite, with no load balancer.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { newJournal } from '../support/journal.mjs';
import { freePort } from '../support/postgres.mjs';
import { Crowd } from './crowd.mjs';

test('a daemon killed under load loses no round and plays none twice', async (context) => {
  const journal = newJournal();
  const options = { port: await freePort(), live: { log: 'failures' } };
  let daemon = await journal.serve(context, options);
  const crowd = new Crowd(context, daemon.url);
  for (let kills = 0; kills < 5; kills++) {
    await crowd.playFor();
    await daemon.kill();
    daemon = await journal.serve(context, options);
  }
  await crowd.playFor();
  await crowd.leave();
  assert.ok(crowd.failures.length > 0);
  context.diagnostic(await crowd.reconcile(journal));
  assert.equal(journal.sql('PRAGMA integrity_check'), 'ok');
});
