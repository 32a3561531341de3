// /v1/maths/nudge.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startDaemon } from '../support/daemon.mjs';

const daemon = await startDaemon();
after(() => daemon.stop());
const nudge = async (body) => (await daemon.post('/v1/maths/nudge', body)).body;

const wide = { symbol: 8, row: 1, col: 1, w: 2, h: 2 };
const tall = { symbol: 9, row: 0, col: 0, w: 1, h: 2 };
const good = {
  frames: [[1, 9, 9, 2, 3], [1, 2, 8, 8, 3], [4, 5, 8, 8, 6]],
  bufferAbove: 1,
  bufferBelow: 1,
  blocks: [wide, tall],
  col: 0,
  direction: 'down',
  distance: 2,
  incoming: [5, 6],
};

test('a block is nudged half out of view and back, and blocks keep their order', async () => {
  const hidden = await nudge(good);
  assert.deepEqual(hidden, {
    reels: [[5, 6, 9], [2, 8, 8], [5, 8, 8]],
    frames: [[0, 5, 6, 9, 9], ...good.frames.slice(1)],
    blocks: [wide, { ...tall, row: 2 }],
  });
  const { frames, blocks } = hidden;
  const back = await nudge({ ...good, frames, blocks, direction: 'up', distance: 1, incoming: [7] });
  assert.deepEqual([back.frames[0], back.blocks[1].row], [[5, 6, 9, 9, 0], 1]);
});

test('buffers and blocks are optional', async () => {
  const reply = await nudge({ frames: [[1, 2, 3]], col: 0, direction: 'up', distance: 1, incoming: [255] });
  assert.deepEqual(reply, { reels: [[2, 3, 255]], frames: [[2, 3, 255]], blocks: [] });
});

test('a refusal gives the first cause, with its numbers', async () => {
  for (const [change, code, pointer, detail] of [
    [{ col: 3, distance: 9 }, 'nudge_out_of_range', '/col', /no reel 3.* 0 to 2/],
    [{ col: -1 }, 'nudge_out_of_range', '/col', /no reel -1/],
    [{ distance: 5 }, 'nudge_out_of_range', '/distance', /distance is 5 and total is 5/],
    [{ distance: 0, incoming: [] }, 'nudge_out_of_range', '/distance', /distance is 0/],
    [{ col: 1, incoming: [9] }, 'incoming_length', '/incoming', /length is 1 but the distance is 2/],
    [{ incoming: Array(500).fill(1) }, 'incoming_length', '/incoming', /length is 500/],
    [{ col: 1, incoming: [1, 9] }, 'big_symbol_incoming', '/incoming/1', /symbol 9 is big/],
    [{ bigSymbols: [5] }, 'big_symbol_incoming', '/incoming/0', /symbol 5 is big/],
    [{ col: 2 }, 'cross_reel_block', '/blocks/0', /symbol 8, 2x2\) at col 1, row 1.*col 2 alone.*w = 2/],
    [{ direction: 'up' }, 'block_would_split', '/blocks/1', /1x2\) at col 0, row 0 \(anchor 1\).*1 - 2 = -1.*up by 1 at most/],
    [{ distance: 3, incoming: [1, 1, 1] }, 'block_would_split', '/blocks/1', /1 \+ 2 - 1 \+ 3 = 5 and total is 5/],
    [{ blocks: [{ ...tall, row: 1 }] }, 'invalid_block', '/blocks/0', /frames\[0\]\[3\], which holds 2/],
    [{ blocks: [{ ...tall, row: -2 }] }, 'invalid_block', '/blocks/0', /rows -1 to 3/],
    [{ blocks: [{ ...tall, h: 5 }] }, 'invalid_block', '/blocks/0', /does not fit/],
    [{ blocks: [{ ...wide, w: 3 }] }, 'invalid_block', '/blocks/0', /cols 0 to 2/],
    [{ blocks: [tall, tall] }, 'invalid_block', '/blocks/1', /overlaps blocks\[0\]/],
    [{ bufferAbove: 4 }, 'invalid_grid', '/frames', /has 5 cells/],
    [{ frames: [Array(19).fill(1)] }, 'invalid_grid', '/frames', /1 to 16 visible/],
    [{ frames: [[1, 2, 3], [1]] }, 'invalid_grid', '/frames/1', /ragged/],
    [{ direction: 'left' }, 'invalid_field', '/direction', /down, up/],
    [{ bigSymbols: [0] }, 'invalid_field', '/bigSymbols/0', /1 to 255/],
  ]) {
    const problem = await nudge({ ...good, ...change });
    assert.deepEqual([problem.status, problem.code, problem.pointer], [422, code, pointer]);
    assert.match(problem.detail, detail);
  }
});
