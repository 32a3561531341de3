import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';

import { RGSD, runCommand } from '../support/daemon.mjs';
import { LAB_GAME, output, refused } from '../support/lab.mjs';

const rng = (...flags) => output('rng', ...flags).trimEnd().split('\n').map(Number);
const words = rng('--seed', '1', '--count', '40000');

/** The unbiased draw of docs/rules.md, over the raw words. */
function below(bound) {
  const products = words.map((word) => BigInt(word) * BigInt(bound));
  const kept = products.filter((product) => product % 2n ** 32n >= 2n ** 32n % BigInt(bound));
  return kept.map((product) => Number(product >> 32n));
}

test('binary output is the same words, little-endian', () => {
  const flags = ['rng', '--seed', '1', '--count', '40000', '--binary'];
  const { stdout } = runCommand(flags, { encoding: 'buffer' });
  assert.equal(stdout.length, 4 * words.length);
  assert.ok(words.every((word, i) => word === stdout.readUInt32LE(4 * i)));
  assert.deepEqual(rng('--seed', '1'), words.slice(0, 16));
});

test('scaled draws and weighted picks follow the rules, rejections included', () => {
  for (const bound of [1, 37, 3 * 2 ** 30, 2 ** 32 - 1]) {
    const draws = rng('--seed', '1', '--below', String(bound), '--count', '1000');
    assert.deepEqual(draws, below(bound).slice(0, 1000));
  }
  const picks = below(7).map((ticket) => [2, 2, 6, 7].findIndex((sum) => sum > ticket));
  assert.deepEqual(rng('--seed', '1', '--weights', '2,0, 4,1', '--count', '1000'), picks.slice(0, 1000));
});

test("the draws are a round's own", () => {
  const { steps } = JSON.parse(output('replay', LAB_GAME, '--seed', '1', '--json'));
  assert.deepEqual(steps[0].stops, [below(7)[0], below(8)[1], below(7)[2]]);
});

test('--first starts again on each of the seeds that find tries', () => {
  const { found } = JSON.parse(output('find', LAB_GAME, '--seed', '1', '--limit', '3', '--json'));
  const firsts = found.flatMap(({ seed }) => rng('--seed', seed, '--count', '2'));
  assert.deepEqual(rng('--seed', '1', '--first', '2', '--count', '6'), firsts);
  assert.equal(new Set(firsts).size, 6);
});

test('an endless stream ends quietly with its reader', async () => {
  const child = spawn(RGSD, ['rng', '--seed', '1', '--binary'], { stdio: ['ignore', 'pipe', 'inherit'] });
  child.stdout.once('data', () => child.stdout.destroy());
  assert.deepEqual(await once(child, 'close'), [0, null]);
});

test('bad flags are refused by name', () => {
  refused(2, /missing --seed/, 'rng');
  refused(1, /--seed: .*empty/, 'rng', '--seed', '');
  refused(2, /--below/, 'rng', '--seed', '1', '--below', '0');
  refused(2, /not both/, 'rng', '--seed', '1', '--below', '2', '--weights', '1,1');
  for (const weights of ['', '0,0', '1,', '1,-1', '1.5', '4294967295,1']) {
    refused(2, /--weights cannot be used/, 'rng', '--seed', '1', '--weights', weights);
  }
});
