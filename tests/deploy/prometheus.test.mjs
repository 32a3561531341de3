import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { ROOT, startDaemon } from '../support/daemon.mjs';
import { tinyGame } from '../support/tiny-game.mjs';
import { tool } from './tool.mjs';

const RULES = path.join(ROOT, 'deploy/alerts.yml');

test('each alert is quiet in health, and fires on its fault', () => {
  tool('promtool', ['check', 'rules', RULES]);
  tool('promtool', ['test', 'rules', path.join(ROOT, 'tests/deploy/alerts.test.yml')]);
});

test('promtool accepts /metrics, which has every series that an alert reads', async (t) => {
  const daemon = await startDaemon({ games: [tinyGame()] });
  t.after(() => daemon.stop());
  assert.equal((await daemon.post('/v1/spin', { game: 'tiny', bet: 100, currency: 'EUR' })).status, 200);
  const metrics = await daemon.metrics();
  tool('promtool', ['check', 'metrics'], { input: metrics });
  for (const [name] of fs.readFileSync(RULES, 'utf8').matchAll(/rgsd_\w+/g)) {
    assert.match(metrics, new RegExp(`^${name}[{ ]`, 'm'));
  }
});
