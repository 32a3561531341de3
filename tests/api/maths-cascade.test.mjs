// /v1/maths/cascade.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { eventually, startDaemon } from '../support/daemon.mjs';

const daemon = await startDaemon();
after(() => daemon.stop());
const cascade = async (body) => (await daemon.post('/v1/maths/cascade', body)).body;

const reels = [[1, 2, 3], [4, 5, 6], [7, 8, 0]];
const good = { reels, winningLinesDetails: [[1, 1]], symbolWeights: [1], seeds: [5] };

/** The symbols that refill a reel which is cleared whole. */
async function refill(count, fields) {
  const winningLinesDetails = Array.from({ length: count }, (_, row) => [row, 0]);
  return (await cascade({ reels: [Array(count).fill(9)], winningLinesDetails, ...fields })).reels[0];
}

test('survivors slide each way, and the gap opens at the far edge', async () => {
  for (const [direction, from, after] of [
    ['down', [0, 1], [[1, 2, 3], [1, 4, 6], [7, 8, 0]]],
    ['UP', [2, 1], [[1, 2, 3], [4, 6, 1], [7, 8, 0]]],
    ['Left', [1, 2], [[1, 2, 3], [4, 8, 6], [7, 1, 0]]],
    ['right', [1, 0], [[1, 1, 3], [4, 2, 6], [7, 8, 0]]],
  ]) {
    assert.deepEqual(await cascade({ ...good, direction }), {
      reels: after,
      removedPositions: [[1, 1]],
      removedCount: 1,
      hadRemoval: true,
      direction: direction.toLowerCase(),
      moves: [{ from, to: [1, 1] }],
      spawns: [{ position: from, symbol: 1 }],
    });
  }
});

test('an unknown direction is down', async () => {
  for (const direction of [undefined, 'sideways', '', null, 3]) {
    assert.equal((await cascade({ ...good, direction })).direction, 'down');
  }
});

test('positions of every form merge, in the order of first mention', async () => {
  const winningLinesDetails = [
    { line: 4, row: 'any', positions: [[2, 2], { row: 0, col: 1 }, [3, 0], [0, -1], [1e18, 0]] },
    [2, 2],
    { row: 0, col: 0, payout: 5 },
  ];
  const { removedPositions } = await cascade({ ...good, winningLinesDetails });
  assert.deepEqual(removedPositions, [[2, 2], [0, 1], [0, 0]]);
});

test('with nothing to clear, neither weights nor seeds are read', async () => {
  for (const winningLinesDetails of [undefined, [], [{ positions: [[9, 9]] }]]) {
    const reply = await cascade({ reels, winningLinesDetails, symbolWeights: [-1], draw: 'per-cell' });
    assert.deepEqual([reply.reels, reply.hadRemoval, reply.moves, reply.spawns], [reels, false, [], []]);
  }
});

test("the first seed starts Park and Miller's sequence", async () => {
  const symbolWeights = Array(255).fill(1);
  const fromOne = [16807, 282475249, 1622650073, 984943658, 1144108930];
  const symbols = fromOne.map((state) => 1 + Math.floor(((state - 1) / 2147483646) * 255));
  for (const seed of [1, -1, 1.9, 2147483648, 1.5 / 2147483646]) {
    assert.deepEqual(await refill(5, { symbolWeights, Seeds: [seed, 77] }), symbols);
  }
  for (const seed of [0, 2147483647, 1e-300]) {
    const mirrored = symbols.map((symbol) => 256 - symbol);
    assert.deepEqual(await refill(5, { symbolWeights, seeds: [seed] }), mirrored);
  }
});

test('the alphabet rounds weights up, skips zeros, and may hold 2^31 entries', async () => {
  const draw = (symbolWeights, seeds) => refill(seeds.length, { symbolWeights, seeds, draw: 'per-cell' });
  assert.deepEqual(await draw([10, 15], [0, 333333333333, 333333333334, 1e12 - 1]), [1, 1, 2, 2]);
  assert.deepEqual(await draw([0, 2, 0, 2, 0], [0, 5e11 - 1, 5e11, 1e12 - 0.001]), [2, 2, 4, 4]);
  assert.deepEqual(await draw([2 ** 31 - 1, 1], [1e12 - 466, 1e12 - 465]), [1, 2]);
});

test("without weights it draws the grid's own symbols, the cleared ones too", async () => {
  const { reels: refilled } = await cascade({
    reels: [[7, 0, 7], [3, 5, 3]],
    winningLinesDetails: [[0, 1], [1, 1], [2, 1]],
    seeds: [0, 4e11, 7e11, -1],
    draw: 'per-cell',
  });
  assert.deepEqual(refilled, [[7, 0, 7], [7, 3, 5]]);
});

test('it fails closed: the reason is returned and logged, and every output is empty', async () => {
  const empty = { reels: [], removedPositions: [], removedCount: 0, hadRemoval: false, direction: '' };
  for (const [change, code, pointer] of [
    [{ reels: undefined }, 'missing_field', '/reels'],
    [{ reels: [] }, 'invalid_grid', '/reels'],
    [{ reels: [[], []] }, 'invalid_grid', '/reels'],
    [{ reels: [[1, 2], [1]], winningLinesDetails: [] }, 'invalid_grid', '/reels/1'],
    [{ reels: [[1], 2] }, 'invalid_field', '/reels/1'],
    [{ reels: [[256]] }, 'invalid_field', '/reels/0/0'],
    [{ reels: Array(17).fill([1]) }, 'limit_exceeded', '/reels'],
    [{ reels: [Array(17).fill(1)] }, 'limit_exceeded', '/reels/0'],
    [{ reels: [[0, 0], [0, 0]], symbolWeights: [] }, 'invalid_grid', '/symbolWeights'],
    [{ winningLinesDetails: [[1]] }, 'invalid_field', '/winningLinesDetails/0'],
    [{ winningLinesDetails: [[0.5, 1]] }, 'invalid_field', '/winningLinesDetails/0/0'],
    [{ winningLinesDetails: [{ position: [] }] }, 'missing_field', '/winningLinesDetails/0/positions'],
    [{ seeds: undefined }, 'unusable_seeds', '/seeds'],
    [{ seeds: ['5'] }, 'invalid_field', '/seeds/0'],
    [{ Seeds: [5] }, 'repeated_field', '/Seeds'],
    [{ draw: 'per-cell', winningLinesDetails: [[0, 0], [1, 1]] }, 'unusable_seeds', '/seeds'],
    ...[0.5, -1, 1e12].map((seed) => [{ draw: 'per-cell', seeds: [seed] }, 'unusable_seeds', '/seeds/0']),
    [{ draw: 'percell' }, 'invalid_field', '/draw'],
    [{ symbolWeights: [1, -1] }, 'invalid_field', '/symbolWeights/1'],
    [{ symbolWeights: [0, 0] }, 'invalid_field', '/symbolWeights'],
    [{ symbolWeights: [2 ** 31, 1] }, 'limit_exceeded', '/symbolWeights'],
    [{ symbolWeights: [1e308, 1e-308] }, 'limit_exceeded', '/symbolWeights'],
    [{ weights: [] }, 'unknown_field', '/weights'],
  ]) {
    const logged = daemon.logs('cascade_failed').length;
    const problem = await cascade({ ...good, ...change });
    assert.deepEqual(problem, { ...problem, ...empty, status: 422, code, pointer });
    const entry = await eventually(() => daemon.logs('cascade_failed')[logged]);
    assert.ok(Object.values(entry).includes(problem.detail));
  }
});
