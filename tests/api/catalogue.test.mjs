import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, test } from 'node:test';

import { runCommand, sampleFiles, startDaemon } from '../support/daemon.mjs';

const daemon = await startDaemon();
after(() => daemon.stop());

const files = sampleFiles();
const paid = (row, count) => Object.entries(row).findLast(([key]) => Number(key) <= count)?.[1] ?? 0;

test('each game is described as its file has it', async () => {
  for (const file of files) {
    const written = JSON.parse(fs.readFileSync(file, 'utf8'));
    const { body } = await daemon.get(`/v1/games/${written.id}`);
    assert.ok(runCommand(['check', file]).stdout.includes(body.gameHash));
    assert.deepEqual([body.title, body.credits, body.grid.cols], [written.title, written.credits, written.grid.cols]);
    assert.deepEqual(body.symbols.map(({ id, name, wild }) => [id, name, wild]), written.symbols.map(({ name, wild = false }, index) => [index + 1, name, wild]));
    assert.deepEqual(Object.keys(body.phases).sort(), Object.keys(written.phases).sort());
    for (const [name, mode] of Object.entries({ base: written, ...written.modes })) {
      assert.equal(body.modes[name].credits, mode.credits);
    }
    for (const [index, { type, lines, table }] of written.pays.entries()) {
      const shown = body.pays[index];
      assert.deepEqual([shown.type, shown.lines], [type, lines]);
      for (const [symbol, row] of Object.entries(table)) {
        for (let count = 1; count < 50; count++) assert.equal(paid(shown.table[symbol], count), paid(row, count));
      }
    }
  }
});

test('the list has every game in order of id, and nothing that gives the odds', async () => {
  const { body, text } = await daemon.get('/v1/games');
  const ids = files.map((file) => JSON.parse(fs.readFileSync(file, 'utf8')).id);
  assert.deepEqual(body.games.map(({ id }) => id), ids.sort());
  assert.deepEqual(body.games[0], (await daemon.get(`/v1/games/${ids[0]}`)).body);
  assert.doesNotMatch(text, /"(strips|weights?|stopWeights|reelSets|award|csv)"/);
});

test('an unknown game is a 404 that suggests the near one', async () => {
  const { status, body } = await daemon.get('/v1/games/penny-peer');
  assert.deepEqual([status, body.code], [404, 'unknown_game']);
  assert.match(body.detail, /did you mean "penny-pier"/);
});
