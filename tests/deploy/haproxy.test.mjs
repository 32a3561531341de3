// The shipped configuration, moved to loopback and given a throwaway certificate.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import https from 'node:https';
import path from 'node:path';
import { test } from 'node:test';

import { ROOT, eventually, request, scratchFolder, startDaemon } from '../support/daemon.mjs';
import { freePort } from '../support/postgres.mjs';
import { tinyGame } from '../support/tiny-game.mjs';
import { tool } from './tool.mjs';

function writeLocalConfiguration(folder, port, daemons) {
  const subject = ['-subj', '/CN=rgsd', '-addext', 'subjectAltName=IP:127.0.0.1'];
  const files = ['-keyout', 'rgsd.pem.key', '-out', 'rgsd.pem'];
  tool('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', ...subject, ...files], { cwd: folder });
  const ports = [...daemons, ...daemons].map((daemon) => daemon.port);
  const text = fs
    .readFileSync(path.join(ROOT, 'deploy/haproxy.cfg'), 'utf8')
    .replace(/^ +(user|group) .*$/gm, '')
    .replace(/maxconn \d+/, 'maxconn 100')
    .replace(/^( +bind) \S+/gm, `$1 127.0.0.1:${port}`)
    .replace(/^( +server \w+) \S+/gm, (_, start) => `${start} 127.0.0.1:${ports.shift()}`)
    .replace('/etc/haproxy', folder);
  const file = path.join(folder, 'haproxy.cfg');
  fs.writeFileSync(file, text);
  return file;
}

test('HAProxy serves over TLS, hides /metrics, and drops an instance that stops', async (t) => {
  const options = { games: [tinyGame()], live: { demo: true, drain: { noticeSeconds: 60 } } };
  const daemons = [await startDaemon(options), await startDaemon(options)];
  t.after(() => Promise.all(daemons.map((daemon) => daemon.kill())));
  const folder = scratchFolder();
  const port = await freePort();
  const file = writeLocalConfiguration(folder, port, daemons);
  assert.doesNotMatch(tool('haproxy', ['-c', '-f', file]), /WARNING/);

  const haproxy = spawn('haproxy', ['-db', '-f', file], { stdio: ['ignore', 'pipe', 'ignore'] });
  t.after(() => haproxy.kill());
  let log = '';
  haproxy.stdout.on('data', (text) => (log += text));
  const agent = new https.Agent({ ca: fs.readFileSync(path.join(folder, 'rgsd.pem')) });
  const send = (method, target, body) => request(`https://127.0.0.1:${port}${target}`, method, body, { agent });
  const spin = () => send('POST', '/v1/spin', { game: 'tiny', bet: 100 });

  const first = await eventually(() => spin().catch(() => null));
  assert.equal(first.status, 200);
  await eventually(() => log.includes(first.headers['x-request-id']));
  assert.equal((await send('GET', '/metrics')).status, 404);

  daemons[0].terminate();
  await eventually(() => log.includes('instances/one is DOWN'));
  const { status, headers } = await spin();
  assert.equal(status, 200);
  await eventually(() => daemons[1].stderr.includes(headers['x-request-id']));
});
