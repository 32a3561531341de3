// A pick is committed like a nudge, so nobody can look in one box and then open another.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { KEYS, eventually } from '../support/daemon.mjs';
import { newJournal } from '../support/journal.mjs';
import { FAIR } from '../support/mechanics.mjs';
import { keyed, ok, refused, without } from '../support/rounds.mjs';

const OPERATOR = { key: KEYS.operator };
const ALWAYS_PICKS = {
  ...FAIR,
  reelSets: { main: { weights: { GATE: 1 } } },
  phases: { base: { reels: 'main', pick: FAIR.phases.base.pick }, free: { reels: 'main' } },
};

async function startPick(context) {
  const journal = newJournal();
  const daemons = await Promise.all([0, 1].map(() => journal.serve(context, { games: [ALWAYS_PICKS] })));
  const first = await ok(daemons[0].post('/v1/spin', { game: FAIR.id, bet: 3 }, keyed(KEYS.operator)));
  return { journal, daemons, first, read: () => daemons[1].get(`/v1/rounds/${first.roundId}`, OPERATOR) };
}

test('of boxes opened at the same moment on two instances, one counts', async (context) => {
  const { daemons, first, read } = await startPick(context);
  const open = (box) => daemons[box % 2].post('/v1/pick', { token: first.token, box });
  const replies = await Promise.all([0, 1, 2, 3].map(open));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 409, 409, 409]);
  const box = replies.findIndex(({ status }) => status === 200);
  await refused(open((box + 1) % 4), 409, 'choice_already_made', new RegExp(`box ${box}`));
  assert.deepEqual(without(await ok(open(box)), 'token'), without(replies[box].body, 'token'));
  assert.deepEqual((await ok(read())).steps.at(-1).pick, replies[box].body.pick);
});

test('the seed is kept until the last box is open', async (context) => {
  const { journal, daemons: [daemon], first, read } = await startPick(context);
  const second = await ok(daemon.post('/v1/pick', { token: first.token, box: 2 }));
  await refused(daemon.post('/v1/pick', { token: second.token, box: 2 }), 422, 'invalid_choice');
  const unchanged = await ok(daemon.post('/v1/cascade-step', { token: second.token, auto: true }));
  const open = await ok(read());
  assert.equal(open.status, 'open');
  const done = await ok(daemon.post(`/v1/rounds/${first.roundId}/complete`, {}, OPERATOR));
  const { seed, replay } = done.steps.at(-1);
  assert.deepEqual([done.status, replay.choices], ['settled', [{ box: 2 }, { box: 0 }]]);
  assert.ok(!JSON.stringify([first, second, unchanged, open]).includes(seed));
  await refused(daemon.post('/v1/pick', { token: second.token, box: 1 }), 409, 'choice_already_made');
  assert.equal(journal.audit().status, 0);
});

test('a pick that cannot be stored shows nothing, and uses up nothing', async (context) => {
  const { journal, daemons: [daemon], first } = await startPick(context);
  const mend = journal.refuseWrites();
  await refused(daemon.post('/v1/pick', { token: first.token, box: 0 }), 503, 'journal_unavailable');
  mend();
  const pick = await eventually(async () => (await daemon.post('/v1/pick', { token: first.token, box: 3 })).body.pick);
  assert.deepEqual(pick.opened.map(({ box }) => box), [3]);
});
