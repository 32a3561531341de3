// A bare connection to the daemon, for what an HTTP client will not send.
import { once } from 'node:events';
import net from 'node:net';

import { eventually } from './daemon.mjs';

/** Gives `{socket, received, closed, reply(pattern)}`; `closed` resolves to all that was received. */
export async function connect(daemon) {
  const socket = net.connect(daemon.port, '127.0.0.1');
  await once(socket, 'connect');
  const wire = { socket, received: '' };
  socket.setEncoding('latin1').on('data', (text) => (wire.received += text));
  // A reset is one way of being closed.
  socket.on('error', () => socket.destroy());
  wire.closed = new Promise((resolve) => socket.on('close', () => resolve(wire.received)));
  wire.reply = (pattern) => eventually(() => pattern.test(wire.received), `a reply like ${pattern}`);
  return wire;
}

/** A request's first line and headers. */
export const head = (line, ...headers) => [`${line} HTTP/1.1`, 'Host: rgsd', ...headers, '', ''].join('\r\n');

/** Sends `text`, and gives all that comes back before the daemon closes the connection. */
export async function sendRaw(daemon, text) {
  const wire = await connect(daemon);
  wire.socket.write(text, 'latin1');
  return wire.closed;
}
