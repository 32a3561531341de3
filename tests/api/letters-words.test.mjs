// Configuring the letter game: whether it is on, and its word lists.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import { scratchFolder, startDaemon } from '../support/daemon.mjs';
import { lettersOf } from '../support/letters.mjs';

const BOARD = { seed: 1, board: ['cat', 'dog'] };
const flags = ['--journal', 'none'];

async function start(t, options) {
  const daemon = await startDaemon({ flags, ...options });
  t.after(() => daemon.stop());
  return { daemon, ...lettersOf(daemon) };
}

function listFile(text) {
  const file = path.join(scratchFolder(), 'words.txt');
  if (text !== undefined) fs.writeFileSync(file, text);
  return file;
}

test('in live mode the game is off unless configured', async (t) => {
  const { refused } = await start(t, { live: {} });
  await refused('new', BOARD, 'feature_off', 404);
});

test('a named list is the same list as its words in an array', async (t) => {
  const lists = { pets: listFile('\ufeffcat\r\nRex\r\ndog') };
  const { call, refused } = await start(t, { live: { letters: { enabled: true, lists } } });
  const named = await call('new', { seed: 1, words: 'pets' });
  const { save } = await call('snapshot', { token: named.token });
  const restored = await call('restore', { options: { words: ['DOG', 'cat'] }, save });
  assert.deepEqual(restored.view, named.view);
  const { detail } = await refused('new', { seed: 1, words: 'pet' }, 'unknown_word_list');
  assert.match(detail, /did you mean "pets"/);
});

test('a missing list stops only the games that need it, until a reload finds it', async (t) => {
  const file = listFile();
  const { daemon, call, refused } = await start(t, { flags: [...flags, '--words', file] });
  assert.match((await refused('new', BOARD, 'word_list_missing', 503)).detail, /wamerican/);
  assert.match(daemon.stderr, /words\.txt: cannot be read: No such file/);
  assert.equal((await daemon.get('/readyz')).status, 200);
  await call('new', { ...BOARD, words: ['cat'] });
  fs.writeFileSync(file, 'cat\n');
  await daemon.reload();
  await call('new', BOARD);
});

test('a game keeps its words through a reload, and is refused under others', async (t) => {
  const file = listFile('cat\n');
  const withFile = { flags: [...flags, '--words', file] };
  const { daemon, call } = await start(t, withFile);
  const hinted = async ({ token }) => (await call('hint', { token })).hint.word;
  const before = await call('new', BOARD);
  fs.writeFileSync(file, 'dog\n');
  await daemon.reload();
  const after = await call('new', BOARD);
  assert.deepEqual([await hinted(before), await hinted(after)], ['cat', 'dog']);

  const other = await start(t, withFile);
  assert.deepEqual((await other.call('view', { token: after.token })).view, after.view);
  await other.refused('view', { token: before.token }, 'unknown_word_list');
});
