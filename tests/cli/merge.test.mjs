import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { sampleFiles, scratchFolder } from '../support/daemon.mjs';
import { FIXTURES, LAB_GAME, output, refused, saved } from '../support/lab.mjs';

const RUN = ['simulate', LAB_GAME, '--rounds', '25000', '--seed', '7', '--strategy', 'random'];
const shardsOf = (count) =>
  Array.from({ length: count }, (_, i) => saved(output(...RUN, '--shard', `${i + 1}/${count}`)));
const read = (file) => fs.readFileSync(file, 'utf8');

test('any number of shards, in any order, give the bytes of one run', () => {
  const page = path.join(scratchFolder(), 'page.html');
  const results = (...words) => [output(...words, '--json'), output(...words, '--html', page), read(page)];
  const whole = results(...RUN);
  for (const count of [1, 2, 5]) {
    assert.deepEqual(results('merge', LAB_GAME, ...shardsOf(count).reverse()), whole);
  }
});

test('shards of format 1 still merge, and are what the same run gives today', () => {
  const stored = ['shard-1-of-2.json', 'shard-2-of-2.json'].map((name) => path.join(FIXTURES, name));
  assert.equal(output('merge', LAB_GAME, ...stored, '--json'), output(...RUN, '--json'));
});

test('a shard may be reformatted', () => {
  const [shard] = shardsOf(1);
  const tidied = `\ufeff${JSON.stringify(JSON.parse(read(shard)), null, 2).replaceAll('\n', '\r\n')}`;
  assert.equal(output('merge', LAB_GAME, saved(tidied)), output('merge', LAB_GAME, shard));
});

test('missing and repeated shards are named', () => {
  const shards = shardsOf(6);
  refused(1, /6 shards, these are missing: 1, 3-5;/, 'merge', LAB_GAME, shards[1], shards[5]);
  refused(1, /shard 2\/6 was already given/, 'merge', LAB_GAME, ...shards, saved(read(shards[1])));
});

test('a shard of another run, or a damaged one, is refused', () => {
  const [first, second] = shardsOf(2);
  const shard = JSON.parse(read(second));
  const refuses = (message, content) => refused(1, message, 'merge', LAB_GAME, first, saved(content));
  refuses(/seed: is not the same as in/, { ...shard, seed: 'other' });
  refuses(/mode: is not the same/, { ...shard, mode: 'buy' });
  refuses(/strategy: is not the same/, { ...shard, strategy: 'pass' });
  refuses(/shards: is not the same/, output(...RUN, '--shard', '2/3'));
  refuses(/rounds: is not the same/, output(...RUN.map((w) => w.replace('25000', '25001')), '--shard', '2/2'));
  refuses(/gameHash: is not this game's/, { ...shard, gameHash: '0'.repeat(64) });
  refuses(/holds 15000 of its 20000 rounds/, { ...shard, rounds: 30000 });
  refuses(/release that wrote/, { ...shard, shardFormat: 2 });
  refuses(/release that wrote/, { ...shard, rules: 2 });
  refuses(/shardFormat: .*number/, { ...shard, shardFormat: '1' });
  refuses(/does not add up/, { ...shard, counts: { ...shard.counts, symbols: {} } });
  refuses(/not known/, { ...shard, counts: { ...shard.counts, phases: { other: ['1', '1', '1'] } } });
  refuses(/decimal digits/, { ...shard, squareLow: '-1' });
  refuses(/not a shard/, output(...RUN, '--json'));
  refuses(/saved.json: .*line 1/, read(second).slice(0, 500));
});

test('a count that no run could give is refused, and named', () => {
  const [shard] = shardsOf(1).map((file) => JSON.parse(read(file)));
  const refuses = (message, changes) => refused(1, message, 'merge', LAB_GAME, saved({ ...shard, ...changes }));
  const withRow = (list, name, count) => ({ counts: { ...shard.counts, [list]: { [name]: count } } });
  refuses(/triggers.free: is not a count/, withRow('triggers', 'free', ['0', '5', '0']));
  refuses(/triggers.free: is not a count/, withRow('triggers', 'free', ['25001', '25001', '0']));
  refuses(/cascadeDepths.2: is not a count/, withRow('cascadeDepths', '2', ['7', '0', '7']));
  refuses(/cascadeDepths.2: is not a count/, withRow('cascadeDepths', '2', ['0', '0', '7']));
  refuses(/triggers.free: is too large/, withRow('triggers', 'free', ['1', `${2n ** 64n + 1n}`, '0']));
  refuses(/total: is too large/, { total: [`${2n ** 64n + 25000n}`, ...shard.total.slice(1)] });
  refuses(/capHits: .*25000/, { capHits: 25001 });
});

test('the shard of every sample game merges into its run', () => {
  const games = sampleFiles();
  assert.ok(games.length > 0);
  for (const game of games) {
    const run = ['simulate', game, '--rounds', '20000', '--seed', '7', '--strategy', 'random'];
    assert.equal(output('merge', game, saved(output(...run, '--shard', '1/1'))), output(...run));
  }
});

test('--shard needs a seed and a place within the count', () => {
  for (const shard of ['0/4', '5/4', '1', '1/', '-1/4', '1/4x', '1/10001']) {
    refused(2, /--shard .* give I\/N/, ...RUN, '--shard', shard);
  }
  refused(2, /needs --seed/, 'simulate', LAB_GAME, '--rounds', '1', '--shard', '1/2');
  refused(2, /rgsd merge/, ...RUN, '--shard', '1/2', '--html', 'page.html');
});
