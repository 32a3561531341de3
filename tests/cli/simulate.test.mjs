import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { RGSD, SAMPLE_GAMES, eventually, sampleFiles, scratchFolder } from '../support/daemon.mjs';
import { LAB_GAME, PAIR, near, output, refused, saved } from '../support/lab.mjs';

const simulate = (game, rounds, ...flags) =>
  JSON.parse(output('simulate', game, '--rounds', rounds, '--seed', '1', '--json', ...flags));
const row = (list, name) => list.find((entry) => entry.name === name);

test('the figures of a game worked out by hand', () => {
  const result = simulate(saved(PAIR), '4e5');
  assert.equal(result.rounds, 400_000);
  near(result.rtp, 0.75, 4 * result.rtpStdErr);
  near(result.hitRate, result.rtp / 12, 1e-12);
  near(result.stdDev, (12 * Math.sqrt(15)) / 16, 0.04);
  near(result.rtpStdErr, result.stdDev / Math.sqrt(4e5), 1e-12);
  assert.deepEqual([result.maxWin, result.capHits, result.interrupted], [12, 0, false]);
  assert.deepEqual(
    result.distribution.map(({ name }) => name),
    ['0', '10-20'],
  );
  assert.deepEqual(result.convergence.at(-1), { rounds: 400_000, rtp: result.rtp });
  assert.equal(result.convergence[2].rtp, simulate(saved(PAIR), '30000').rtp);
});

test("a mode's return is of its cost, and its volatility is in bets", () => {
  const result = simulate(saved(PAIR), '1e5', '--mode', 'four');
  near(result.rtp, 0.5, 4 * result.rtpStdErr);
  near(result.stdDev, (2 * 12 * Math.sqrt(15)) / 16, 0.1);
  near(result.rtpStdErr, result.stdDev / 6 / Math.sqrt(1e5), 1e-12);
  assert.equal(row(result.phases, 'base').spins, 400_000);
});

test('the cap cuts wins, and its hits are counted', () => {
  const result = simulate(saved({ ...PAIR, maxWin: 5 }), '1e4');
  assert.equal(result.maxWin, 5);
  assert.equal(result.capHits, row(result.distribution, '5-10').rounds);
  assert.equal(row(result.symbols, 'A').rtp, result.rtp);
});

test('the strategies rank as they should where nudges can line up a pair', () => {
  // Passing wins 1 spin in 16. Two nudges down reach A from 1 or 2 stops away on one reel, or from
  // 1 on both: 6 landings in 16. Default play spends a nudge that pays nothing on the first reel,
  // so it misses the landing where only the second reel is 2 away.
  const game = saved({ ...PAIR, phases: { base: { reels: 'main', nudge: { award: [0, 0, 1] } } } });
  const hitRate = (...flags) => simulate(game, '4e4', ...flags).hitRate;
  near(hitRate(), 6 / 16, 0.01);
  near(hitRate('--strategy', 'default'), 5 / 16, 0.01);
  near(hitRate('--strategy', 'pass'), 1 / 16, 0.01);
  // One of three choices wins from 2 landings, one of nine pairs from 2, and two of nine from 1.
  near(hitRate('--strategy', 'random'), (1 + 2 / 3 + 4 / 9) / 16, 0.01);
});

// Every spin lands A B, with a nudge. AA pays 4 credits, and BB leads to 20 in a way that par cannot follow.
const LURES = {
  'sticky free spins': { triggers: [{ symbol: 'B', spins: { 2: 5 }, phase: 'free' }] },
  'hold and win': {
    values: [{ symbol: 'B', kind: 'prize', draw: [{ value: 10, weight: 1 }] }],
    holdAndWin: { symbols: ['B'], count: 2, respins: 1, reels: 'rich' },
  },
};

for (const [name, lure] of Object.entries(LURES)) {
  test(`the best play goes for ${name}, and says that it estimates`, () => {
    const game = saved({
      ...PAIR,
      modes: undefined,
      pays: [{ type: 'lines', lines: [[0, 0]], table: { A: { 2: 4 } } }],
      reelSets: {
        main: { strips: Array(2).fill(['A', 'B']), stopWeights: [[1, 0], [0, 1]] },
        rich: { weights: lure.triggers ? { A: 1 } : { B: 1 } },
      },
      phases: {
        base: { reels: 'main', nudge: { award: [0, 1] }, ...lure },
        ...(lure.triggers && { free: { reels: 'rich', sticky: { symbols: ['A'] } } }),
      },
    });
    const [best, greedy] = ['best', 'default'].map((name) => simulate(game, '100', '--strategy', name));
    assert.deepEqual([best.rtp, best.bestPlayIsEstimated, greedy.rtp, greedy.bestPlayIsEstimated], [10, true, 2, false]);
    assert.match(output('simulate', game, '--rounds', '1'), /A player might do better/);
    assert.equal(simulate(path.join(SAMPLE_GAMES, 'penny-pier.json'), '100').bestPlayIsEstimated, false);
  });
}

test('a report never replaces the strips, or takes a flag for its name', () => {
  const folder = scratchFolder();
  const [game, strips] = ['pair.json', 'pair.csv'].map((name) => path.join(folder, name));
  fs.writeFileSync(game, JSON.stringify({ ...PAIR, reelSets: { main: { csv: 'pair.csv' } } }));
  fs.writeFileSync(strips, 'A,A\nB,B\n');
  const shard = saved(output('simulate', game, '--rounds', '1', '--seed', '1', '--shard', '1/1'));
  for (const words of [['simulate', game, '--rounds', '1'], ['merge', game, shard], ['par', game]]) {
    refused(1, /would overwrite the input/, ...words, '--html', strips);
    refused(2, /--html needs a value before --json/, ...words, '--html', '--json');
  }
  assert.equal(fs.readFileSync(strips, 'utf8'), 'A,A\nB,B\n');
  refused(1, /name one file/, 'par', game, '--csv', `${folder}/out`, '--html', `${folder}/./out`);
});

test('mechanics, their actions and their wins are reported by name', () => {
  // B B lands 9 times in 16, and opens two boxes of one credit each.
  const pick = { symbol: 'B', count: 2, boxes: 3, picks: 2, prizes: [{ weight: 1, credits: 1 }] };
  const game = saved({ ...PAIR, phases: { base: { reels: 'main', pick } } });
  for (const strategy of ['best', 'default', 'random', 'pass']) {
    const { mechanics, actions, winTypes } = simulate(game, '2e4', '--strategy', strategy);
    const { frequency, rounds, steps, rtp } = row(actions, 'pick');
    near(frequency, 9 / 16, 0.015);
    assert.deepEqual([steps, rtp], [2 * rounds, frequency]);
    assert.deepEqual(row(winTypes, 'pick'), { name: 'pick', wins: steps, rtp });
    assert.equal(row(mechanics, 'pick').rounds, rounds);
  }
});

test('fewer lines cost less and win less often, for the same return', () => {
  const pays = [{ ...PAIR.pays[0], lines: [0, 1].map((line) => [line, line]) }];
  const game = saved({ ...PAIR, grid: { cols: 2, rows: 2 }, pays, activeLines: [1, 2] });
  for (const lines of [1, 2]) {
    const result = simulate(game, '1e5', '--lines', String(lines));
    assert.deepEqual([result.lines, result.cost], [lines, lines]);
    near(result.hitRate, lines / 16, 0.005);
    near(result.rtp, 1.5, 4 * result.rtpStdErr);
  }
});

test('the result depends on the seed and not on threads', () => {
  for (const strategy of ['best', 'random']) {
    const run = (threads) => simulate(LAB_GAME, '43210', '--strategy', strategy, '--threads', threads);
    assert.deepEqual(run('3'), run('1'));
  }
  const fresh = (...flags) => JSON.parse(output('simulate', LAB_GAME, '--rounds', '2e3', '--json', ...flags));
  const first = fresh();
  assert.notEqual(fresh().seed, first.seed);
  assert.deepEqual(fresh('--seed', first.seed), first);
});

// Within a small limit here; PAR_LIMIT=1e10 compares the samples that take minutes too.
test('it agrees with par on every mode of a sample that par can answer', () => {
  const limit = process.env.PAR_LIMIT ?? '1e6';
  let compared = 0;
  for (const game of sampleFiles()) {
    for (const mode of ['base', ...Object.keys(JSON.parse(fs.readFileSync(game)).modes ?? {})]) {
      const { rtp } = JSON.parse(output('par', game, '--json', '--mode', mode, '--limit', limit));
      if (rtp === null) continue;
      const result = simulate(game, mode === 'base' ? '3e5' : '3e4', '--mode', mode);
      near(result.rtp, rtp, 4 * result.rtpStdErr);
      compared++;
    }
  }
  assert.ok(compared >= 2);
});

test('the text and the page show the same figures, and a title stays text', () => {
  const page = path.join(scratchFolder(), 'report.html');
  const text = output('simulate', LAB_GAME, '--rounds', '3e4', '--seed', '1', '--html', page);
  const html = fs.readFileSync(page, 'utf8');
  const rtp = `${(100 * simulate(LAB_GAME, '3e4').rtp).toFixed(4)}%`;
  for (const part of [rtp, '30,000 rounds', 'Cascade depth', 'free-spin', 'Cap hits']) {
    assert.ok(text.includes(part) && html.includes(part), part);
  }
  assert.match(html, /Convergence[^]*<svg[^]*Distribution[^]*<svg/);
  assert.doesNotMatch(html, /<b>|<script|https?:|\bnan\b/);
});

test('one round has a return but no error', () => {
  const { rounds, rtpStdErr, stdDev } = simulate(LAB_GAME, '1');
  assert.deepEqual([rounds, rtpStdErr, stdDev], [1, null, null]);
  assert.match(output('simulate', LAB_GAME, '--rounds', '1'), /Standard error +unknown/);
});

test('Ctrl-C prints what a run of that many rounds would', async () => {
  const game = saved(PAIR);
  const words = ['simulate', game, '--rounds', '1e13', '--seed', '1', '--json', '--threads', '2'];
  const child = spawn(RGSD, words);
  const said = { stdout: '', stderr: '' };
  for (const name of Object.keys(said)) child[name].on('data', (text) => (said[name] += text));
  const hasPlayed = (task) =>
    task !== String(child.pid) &&
    Number(fs.readFileSync(`/proc/${child.pid}/task/${task}/stat`, 'utf8').split(' ')[13]) > 1;
  try {
    await eventually(() => fs.readdirSync(`/proc/${child.pid}/task`).some(hasPlayed));
  } finally {
    child.kill('SIGINT');
  }
  assert.deepEqual(await once(child, 'close'), [0, null]);
  assert.match(said.stderr, /^Interrupted/);
  const result = JSON.parse(said.stdout);
  assert.deepEqual(result, { ...simulate(game, String(result.rounds)), interrupted: true });
});

test('bad flags are refused by name, before any round is played', () => {
  const run = ['simulate', LAB_GAME, '--rounds', '1e13'];
  refused(2, /missing --rounds/, 'simulate', LAB_GAME);
  for (const rounds of ['0', '-5', '1.5', 'many', '1e15']) {
    refused(2, /--rounds .* whole number/, 'simulate', LAB_GAME, '--rounds', rounds);
  }
  refused(2, /--threads/, ...run, '--threads', '0');
  refused(2, /--strategy.*"best"/, ...run, '--strategy', 'bets');
  refused(1, /--mode.*"buy"/, ...run, '--mode', 'buyy');
  refused(1, /--lines.*no choice/, ...run, '--lines', '1');
  refused(1, /--seed.*white space/, ...run, '--seed', '1 ');
  refused(1, /--html: cannot write/, ...run, '--html', path.join(scratchFolder(), 'no/page.html'));
  refused(1, /nowhere.json/, 'simulate', 'nowhere.json', '--rounds', '1');
  const game = saved(PAIR);
  refused(1, /overwrite/, 'simulate', game, '--rounds', '1', '--html', game);
});
