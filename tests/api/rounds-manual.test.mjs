// The commands and tables in docs/api.md and docs/journal.md, held against the real daemon.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { KEYS, ROOT, runCommand, startDaemon } from '../support/daemon.mjs';
import { output } from '../support/postgres.mjs';
import { GAMES, keyed, listAll, ok } from '../support/rounds.mjs';

const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const script = (page, word) =>
  [...read(page).matchAll(/```sh\n(.*?)```/gs)].find(([, text]) => text.includes(word))[1];

test('the first example plays a round to its end', async (context) => {
  const daemon = await startDaemon();
  context.after(() => daemon.stop());
  const commands = script('docs/api.md', 'spin').replace('http://127.0.0.1:8080', daemon.url);
  const printed = output('sh', ['-c', commands]);
  const [round] = await listAll(daemon, '');
  assert.equal(printed, `${round.totalWin}`);
});

test('a backup is restored, and its open rounds completed, as the manual says', async (context) => {
  const daemon = await startDaemon({ games: GAMES, live: {} });
  context.after(() => daemon.stop());
  const spin = () => ok(daemon.post('/v1/spin', { game: 'loser', bet: 2 }, keyed(KEYS.operator)));
  await Promise.all([spin(), spin(), spin()]);
  const [backUp] = script('docs/journal.md', 'VACUUM').split('\n');
  output('sh', ['-c', backUp], { cwd: daemon.folder });

  const flags = ['--journal', path.join(daemon.folder, 'backup.sqlite')];
  const restored = await startDaemon({ games: GAMES, live: {}, flags });
  context.after(() => restored.stop());
  const env = { ...process.env, api: `${restored.url}/v1`, KEY: KEYS.operator };
  const complete = (env) => output('sh', ['-c', script('docs/journal.md', 'as_operator')], { env, timeout: 60_000 });
  assert.throws(() => complete({ ...env, KEY: 'wrong' }), /401/);
  complete(env);
  const { stdout } = runCommand(['audit', ...flags, '--simulate', '1e4']);
  assert.match(stdout, /replayed: 3 \(0 open.*is clean/s);
});

test('every error code is listed under its status', () => {
  const rows = [...read('proto/problem.h').matchAll(/ROW\(\w+, "(\w+)", (\d+)/g)];
  assert.ok(rows.length > 40);
  for (const [, code, status] of rows) {
    assert.match(read('docs/api.md'), new RegExp(`^\\| ${status} \\|[^|]*\`${code}\``, 'm'));
  }
});
