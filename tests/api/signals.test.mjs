// SIGHUP and SIGTERM, with clients in mid-flight.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { KEYS, eventually, sha256, startDaemon, writeConfiguration, writeGames } from '../support/daemon.mjs';
import { tinyGame } from '../support/tiny-game.mjs';
import { connect, head } from '../support/wire.mjs';

async function start(t, live) {
  const daemon = await startDaemon({ games: [tinyGame()], live });
  t.after(() => daemon.stop());
  return daemon;
}

const gameIds = async (daemon) => (await daemon.get('/v1/games')).body.games.map(({ id }) => id);
const SPIN = JSON.stringify({ game: 'tiny', bet: 1 });
const spinHead = (key) => head('POST /v1/spin', `Content-Length: ${SPIN.length}`, `Authorization: Bearer ${KEYS.operator}`, `Idempotency-Key: ${key}`);

test('a reload takes new games, keys and settings', async (t) => {
  const daemon = await start(t, {});
  writeGames(daemon.gamesFolder, [tinyGame(), tinyGame({ id: 'extra' })]);
  const keys = [{ name: 'testers', role: 'qa', hash: sha256('a new key') }];
  writeConfiguration(daemon.folder, { keys, disabledGames: ['tiny'], threads: 99 });
  assert.equal((await daemon.reload()).event, 'reloaded');
  assert.deepEqual((await daemon.get('/v1/games')).body.games.map(({ id, disabled }) => [id, disabled]), [['extra', false], ['tiny', true]]);
  assert.equal((await daemon.get('/metrics', { key: KEYS.qa })).status, 401);
  assert.equal((await daemon.get('/metrics', { key: 'a new key' })).status, 200);
  assert.equal(daemon.logs('restart_needed').length, 1);
});

test('a bad reload changes nothing, and says why', async (t) => {
  const daemon = await start(t, {});
  const refused = async (cause) => {
    const { event, message } = await daemon.reload();
    assert.equal(event, 'reload_failed');
    assert.match(message, cause);
    assert.deepEqual(await gameIds(daemon), ['tiny']);
    assert.equal((await daemon.get('/metrics')).status, 401);
    assert.match(await daemon.metrics(), /^rgsd_reload_failed 1$/m);
  };
  writeGames(daemon.gamesFolder, [tinyGame({ id: 'good' }), tinyGame({ id: 'bad', credits: 0 })]);
  await refused(/bad.json: credits/);
  writeGames(daemon.gamesFolder, [tinyGame({ id: 'good' })]);
  writeConfiguration(daemon.folder, { keys: [] });
  await refused(/at least one key/);
  fs.rmSync(path.join(daemon.folder, 'rgsd.json'));
  await refused(/No such file/);
  writeConfiguration(daemon.folder);
  await daemon.reload();
  assert.deepEqual(await gameIds(daemon), ['good']);
  assert.match(await daemon.metrics(), /^rgsd_reload_failed 0$/m);
});

test('a token key is rotated without breaking a round', async (t) => {
  const daemon = await start(t, { demo: true });
  const tokenUnder = async (tokenKeys) => {
    writeConfiguration(daemon.folder, { demo: true, tokenKeys });
    await daemon.reload();
    return (await daemon.post('/v1/spin', SPIN)).body.token;
  };
  const opens = async (token) => (await daemon.post('/v1/cascade-step', { token })).status;
  const old = await tokenUnder(['first']);
  const fresh = await tokenUnder(['second', 'first']);
  assert.deepEqual([await opens(old), await opens(fresh)], [200, 200]);
  await tokenUnder(['first', 'second']);
  assert.deepEqual([await opens(old), await opens(fresh)], [200, 200]);
  await tokenUnder(['second']);
  assert.deepEqual([await opens(old), await opens(fresh)], [422, 200]);
});

test('reloads under load fail no request', async (t) => {
  const daemon = await start(t);
  let reloading = true;
  const clients = Array.from({ length: 4 }, async () => {
    while (reloading) assert.equal((await daemon.post('/v1/spin', SPIN)).status, 200);
  });
  for (let most = 10; most < 20; most++) {
    writeGames(daemon.gamesFolder, [tinyGame({ maxWin: most })]);
    assert.equal((await daemon.reload()).event, 'reloaded');
  }
  reloading = false;
  await Promise.all(clients);
});

test('after SIGTERM readiness fails first, while requests are still answered', async (t) => {
  const daemon = await start(t, { drain: { noticeSeconds: 600 } });
  assert.equal((await daemon.get('/readyz')).status, 200);
  daemon.terminate();
  await eventually(() => daemon.logs('draining')[0]);
  const { status, headers, body } = await daemon.get('/readyz');
  assert.deepEqual([status, body.code, headers['retry-after']], [503, 'not_ready', '1']);
  const served = await daemon.get('/v1/games');
  assert.deepEqual([served.status, served.headers.connection], [200, 'close']);
  daemon.terminate();
});

test('SIGTERM closes the port, and finishes every request that had begun', async (t) => {
  const daemon = await start(t, {});
  const idle = await connect(daemon);
  const begun = await Promise.all(Array.from({ length: 50 }, () => connect(daemon)));
  await Promise.all(begun.map(({ socket }, key) => new Promise((sent) => socket.write(spinHead(key), sent))));
  daemon.terminate();
  assert.equal(await idle.closed, '');
  for (const { socket } of begun) socket.write(SPIN);
  for (const { closed } of begun) assert.match(await closed, /^HTTP\/1.1 200.*"roundId"/s);
});

test('a client that never finishes cannot keep the daemon up', async (t) => {
  const daemon = await start(t, { limits: { requestSeconds: 600 }, drain: { noticeSeconds: 0, finishSeconds: 1 } });
  const stuck = await connect(daemon);
  await new Promise((sent) => stuck.socket.write(spinHead('stuck'), sent));
  await daemon.stop();
  assert.equal(daemon.logs('drain_overdue').length, 1);
});

test('clients that leave while their spins are being stored do no harm', async (t) => {
  const daemon = await start(t, {});
  for (let key = 0; key < 100; key++) {
    const { socket } = await connect(daemon);
    socket.write(spinHead(key) + SPIN, () => socket.resetAndDestroy());
  }
  assert.equal((await daemon.get('/readyz')).status, 200);
});
