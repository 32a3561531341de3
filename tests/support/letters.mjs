// The letter routes of a test daemon.
import assert from 'node:assert/strict';

export function lettersOf(daemon) {
  const send = (name, body) => daemon.post(`/v1/letters/${name}`, body);
  return {
    /** The reply's body, which must be a success. */
    async call(name, body) {
      const reply = await send(name, body);
      assert.equal(reply.status, 200, reply.text);
      return reply.body;
    },
    /** The problem, which must have this code and status. */
    async refused(name, body, code, status = 422) {
      const reply = await send(name, body);
      assert.deepEqual([reply.status, reply.body.code], [status, code], reply.text.slice(0, 500));
      return reply.body;
    },
  };
}
