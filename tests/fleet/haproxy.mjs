// Debian's HAProxy with the configuration that we ship, less its TLS, and all on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';

import { ROOT, eventually, request, scratchFolder } from '../support/daemon.mjs';
import { freePort } from '../support/postgres.mjs';

function configuration(port, serverPorts) {
  const shipped = fs.readFileSync(path.join(ROOT, 'deploy/haproxy.cfg'), 'utf8');
  const servers = serverPorts.map((server, i) => `    server rgsd${i} 127.0.0.1:${server}\n`);
  return shipped
    .replace(/^ *(bind|server|user|group|maxconn|log) .*\n/gm, '')
    .replace(/^global\n/m, '$&    maxconn 200\n')
    .replace(/^frontend .*\n/m, `$&    bind 127.0.0.1:${port}\n    stats uri /stats\n`)
    .replace(/^ *default-server .*\n/gm, `$&${servers.join('')}`);
}

export async function startHaproxy(serverPorts) {
  const port = await freePort();
  const file = path.join(scratchFolder(), 'haproxy.cfg');
  fs.writeFileSync(file, configuration(port, serverPorts));
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn('haproxy', ['-db', '-f', file], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  process.on('exit', () => child.kill('SIGKILL'));
  const exited = once(child, 'close');
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (log += text));
  const url = `http://127.0.0.1:${port}`;

  async function countUp() {
    if (child.exitCode !== null) throw new Error(`haproxy exited: ${log}`);
    const stats = await request(`${url}/stats;csv`, 'GET').catch(() => undefined);
    return stats?.text.match(/^instances,rgsd\d,.*,UP,/gm)?.length ?? 0;
  }

  return {
    url,
    allUp: () => eventually(async () => (await countUp()) === serverPorts.length, 'both to be up'),
    noneUp: () => eventually(async () => (await countUp()) === 0, 'neither to be ready'),
    stop: () => child.kill('SIGTERM') && exited,
  };
}
