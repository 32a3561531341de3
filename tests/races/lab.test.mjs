// The commands that share their work among threads. `output` fails on a sanitizer's report.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';

import { ROOT, SAMPLE_GAMES } from '../support/daemon.mjs';
import { LAB_GAME, output } from '../support/lab.mjs';

const BONUSES = path.join(ROOT, 'tests/fuzz/games/bonuses.json');

const COMMANDS = {
  'simulate, with best play': ['simulate', LAB_GAME, '--rounds', '60000', '--seed', '1', '--strategy', 'best'],
  'simulate, with bonuses': ['simulate', BONUSES, '--rounds', '40000', '--seed', '1', '--strategy', 'random'],
  'par, in full': ['par', path.join(SAMPLE_GAMES, 'midway-sevens.json'), '--full'],
  'par, with nudges': ['par', path.join(SAMPLE_GAMES, 'penny-pier.json')],
  find: ['find', LAB_GAME, '--phase', 'free', '--limit', '500'],
};

for (const [name, words] of Object.entries(COMMANDS)) {
  test(`${name}: four threads give what two do`, () => {
    assert.equal(output(...words, '--threads', '4'), output(...words, '--threads', '2'));
  });
}
